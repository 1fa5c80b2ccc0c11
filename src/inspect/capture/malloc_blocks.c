#include "inspect/capture/malloc_blocks.h"

#include <malloc.h>
#include <stdlib.h>

typedef struct {
    size_t previous_size; // The block before may use this word.
    size_t size_and_flags;
    uintptr_t link, back_link; // If it is free. The block starts here.
} Chunk;

enum {
    CHUNK_HEADER = offsetof(Chunk, link),
    PREVIOUS_IS_IN_USE = 1,
    IS_MAPPED = 2,
    CHUNK_FLAGS = 7,
    LINK_SHIFT = 12, // A link is mixed with its own address, shifted by this.
    LARGEST_LISTED_CHUNK = 0xB0,
    // Every arena but the first has heaps that are aligned to this.
    HEAP_ALIGNMENT = 64 << 20,
    LONGEST_PREAMBLE = 4096,
};

typedef struct {
    uintptr_t arena, previous;
    size_t size, accessible_size;
} HeapPreamble;

// A thread's cache of freed blocks, which to its arena are in use. It is a block itself.
enum { CACHE_LISTS = 64 };
typedef struct {
    uint16_t lengths[CACHE_LISTS];
    uintptr_t firsts[CACHE_LISTS];
} CachedBlocks;

// The part of an arena that points to chunks. A list's ends are the links of a chunk that is not
// there.
enum { FAST_LISTS = 10, SORTED_LISTS = 127 };
typedef struct {
    uintptr_t fast_firsts[FAST_LISTS], last_chunk, last_split;
    struct {
        uintptr_t link, back_link;
    } lists[SORTED_LISTS];
} ArenaLinks;

static uintptr_t break_end;

MallocTotals malloc_totals(void) {
#ifdef __GLIBC__
    struct mallinfo2 totals = mallinfo2();
    return (MallocTotals){totals.uordblks + totals.hblkhd, totals.ordblks + totals.smblks};
#else
    return (MallocTotals){0};
#endif
}

static size_t size_of(uintptr_t chunk) { return ((Chunk *)chunk)->size_and_flags & ~CHUNK_FLAGS; }

// The last chunk is the free rest of the heap, or a header that closes it.
static bool is_last(uintptr_t chunk, uintptr_t end) {
    return chunk + size_of(chunk) == end || (chunk + CHUNK_HEADER == end && !size_of(chunk));
}

static bool leads_to_end(uintptr_t chunk, uintptr_t end) {
    for (; chunk + CHUNK_HEADER <= end; chunk += size_of(chunk)) {
        if (is_last(chunk, end)) return true;
        size_t size = size_of(chunk);
        if (!size || size % CHUNK_HEADER || size > end - chunk) return false;
    }
    return false;
}

static bool is_in_use(uintptr_t chunk) {
    return ((const Chunk *)(chunk + size_of(chunk)))->size_and_flags & PREVIOUS_IS_IN_USE;
}

// Only the copy's memory changes.
static void mark_as_free(uintptr_t block) {
    uintptr_t chunk = block - CHUNK_HEADER;
    ((Chunk *)(chunk + size_of(chunk)))->size_and_flags &= ~PREVIOUS_IS_IN_USE;
}

static uintptr_t next_in_list(uintptr_t block) { return *(uintptr_t *)block ^ block >> LINK_SHIFT; }

static bool is_chunk_of_size(uintptr_t chunk, size_t size) {
    return chunk % CHUNK_HEADER == 0 && is_readable((const void *)chunk, size + CHUNK_HEADER) &&
           size_of(chunk) == size;
}

static bool is_list(uintptr_t block, size_t length, size_t size) {
    for (; length && is_chunk_of_size(block - CHUNK_HEADER, size); length--)
        block = next_in_list(block);
    return !length && !block;
}

// A list that has just the stated length, of just the right size, is no coincidence.
static void free_cached_blocks(Extent block) {
    if (block.end - block.start != sizeof(CachedBlocks) + CHUNK_HEADER) return;
    const CachedBlocks *cache = (const CachedBlocks *)block.start;
    for (size_t i = 0; i < CACHE_LISTS; i++)
        if (is_list(cache->firsts[i], cache->lengths[i], sizeof(Chunk) + i * CHUNK_HEADER))
            for (uintptr_t each = cache->firsts[i]; each; each = next_in_list(each))
                mark_as_free(each);
}

static void visit_chunks(Extent chunks, MallocVisitor *visit) {
    for (uintptr_t chunk = chunks.start; !is_last(chunk, chunks.end); chunk += size_of(chunk))
        if (is_in_use(chunk) && size_of(chunk) >= sizeof(Chunk))
            visit((Extent){chunk + CHUNK_HEADER, chunk + size_of(chunk) + CHUNK_HEADER});
}

// What comes before the first chunk varies with the version, so each place is tried.
// At the break it is not malloc's: a static program has its first thread's variables there.
static void add_heap(Array *heaps, Extent heap, bool owns_preamble) {
    for (uintptr_t chunk = heap.start; chunk <= heap.start + LONGEST_PREAMBLE;
         chunk += CHUNK_HEADER) {
        if (!leads_to_end(chunk, heap.end)) continue;
        ARRAY_ADD(heaps, Extent, chunk, heap.end);
        return regions_claim((Extent){owns_preamble ? heap.start : chunk, heap.end});
    }
}

static bool is_heap(uintptr_t start, uintptr_t end) {
    const HeapPreamble *heap = (const HeapPreamble *)start;
    return heap->arena && heap->arena % HEAP_ALIGNMENT < LONGEST_PREAMBLE &&
           heap->previous % HEAP_ALIGNMENT == 0 && heap->size && heap->size % page_size == 0 &&
           heap->size <= heap->accessible_size && heap->accessible_size <= end - start &&
           heap->accessible_size <= HEAP_ALIGNMENT;
}

void malloc_visit_arenas(MallocVisitor *visit) {
    Array heaps = {0};
    FOR_EACH_ITEM(const Region, region, &regions) {
        if (region->kind == REGION_BREAK) {
            add_heap(&heaps, region->extent, false);
            break_end = region->extent.end;
        }
        if (region->kind != REGION_ANONYMOUS || !region->may_hold_pointers) continue;
        FOR_EACH_PART(part, regions_first_unclaimed, region->extent)
            for (uintptr_t start = round_up(part.start, HEAP_ALIGNMENT); start < part.end;
                 start += HEAP_ALIGNMENT)
                if (is_heap(start, part.end))
                    add_heap(&heaps, (Extent){start, start + ((const HeapPreamble *)start)->size},
                             true);
    }
    FOR_EACH_ITEM(const Extent, heap, &heaps) visit_chunks(*heap, free_cached_blocks);
    FOR_EACH_ITEM(const Extent, heap, &heaps) visit_chunks(*heap, visit);
}

// Its last list is never used, and its last chunk ends at the break.
static bool is_first_arena(const ArenaLinks *arena) {
    const uintptr_t *unused = &arena->lists[SORTED_LISTS - 1].link;
    return unused[0] == (uintptr_t)unused - CHUNK_HEADER && unused[1] == unused[0] &&
           is_readable((const void *)arena->last_chunk, CHUNK_HEADER) &&
           arena->last_chunk + size_of(arena->last_chunk) == break_end;
}

static void claim_links(const ArenaLinks *arena) {
    regions_claim((Extent){(uintptr_t)&arena->last_chunk, (uintptr_t)(arena + 1)});
    // Not every version has these, so each must prove itself.
    for (size_t i = 0; i < FAST_LISTS; i++) {
        const uintptr_t *first = &arena->fast_firsts[i];
        if (*first && is_chunk_of_size(*first, sizeof(Chunk) + i * CHUNK_HEADER))
            regions_claim((Extent){(uintptr_t)first, (uintptr_t)(first + 1)});
    }
}

void malloc_claim_links(Extent data) {
    if (!break_end || !is_readable((const void *)data.start, data.end - data.start)) return;
    for (uintptr_t each = round_up(data.start, sizeof each); each + sizeof(ArenaLinks) <= data.end;
         each += sizeof each)
        if (is_first_arena((const ArenaLinks *)each)) return claim_links((const ArenaLinks *)each);
}

bool malloc_visit_mapping(Extent within, MallocVisitor *visit) {
    const Chunk *chunk = (const Chunk *)within.start;
    if (within.start % page_size || within.end - within.start < page_size) return false;
    size_t size = chunk->size_and_flags - IS_MAPPED;
    if (chunk->previous_size || !size || size % page_size || size > within.end - within.start)
        return false;
    visit((Extent){within.start + CHUNK_HEADER, within.start + size + CHUNK_HEADER});
    regions_claim((Extent){within.start, within.start + size});
    return true;
}

uintptr_t malloc_usable_end(uintptr_t block) {
    uintptr_t chunk = block - CHUNK_HEADER, next = chunk + size_of(chunk);
    return ((const Chunk *)chunk)->size_and_flags & IS_MAPPED ? next : next + sizeof(size_t);
}

bool malloc_may_be_free(uintptr_t block) {
    size_t size = size_of(block - CHUNK_HEADER);
    uintptr_t next = next_in_list(block);
    return size <= LARGEST_LISTED_CHUNK && (!next || is_chunk_of_size(next, size));
}
