#include "heap/heap.h"

#include "heap/pages.h"
#include "heap/shelves.h"
#include "os/own_memory.h"
#include "os/system.h"

#include <pthread.h>
#include <stdlib.h>

enum { BIN_BYTES = 16 << 10, FEWEST_IN_BIN = 2, MOST_IN_BIN = 256 };
static const size_t LARGEST_BLOCK = (size_t)1 << 46;

static const ThreadCache no_cache;
_Thread_local ThreadCache *thread_cache = (ThreadCache *)&no_cache;

ThreadCache *all_thread_caches;
static pthread_key_t exit_key;
static unsigned next_arena;

static void enlist(ThreadCache *cache) {
    lock(&page_lock);
    if ((cache->next = all_thread_caches)) cache->next->link_to_self = &cache->next;
    cache->link_to_self = &all_thread_caches;
    all_thread_caches = cache;
    unlock(&page_lock);
}

static void delist(const ThreadCache *cache) {
    lock(&page_lock);
    if ((*cache->link_to_self = cache->next)) cache->next->link_to_self = cache->link_to_self;
    unlock(&page_lock);
}

// A later key destructor that allocates gets a new cache, and with it another call of this one.
static void drop_cache(void *value) {
    ThreadCache *cache = value;
    thread_cache = (ThreadCache *)&no_cache;
    delist(cache);
    for (Bin *bin = cache->bins; bin < cache->bins + SIZE_CLASS_COUNT; bin++) {
        shelves_give_back(bin->base, (size_t)(bin->top - bin->base));
        // Stale addresses in recycled malloc memory would hide leaks.
        if (bin->base) explicit_bzero(bin->base, (size_t)(bin->limit - bin->base) * sizeof(void *));
        free((void *)bin->base);
    }
    free(cache);
}

AT_START(LAYER_HEAP) void watch_for_thread_exit(void) { exit_key = system_thread_key(drop_cache); }

// NULL if there is no memory for the bin itself.
static Bin *open_bin(unsigned size_class) {
    if (thread_cache == &no_cache) {
        ThreadCache *cache = calloc(1, sizeof *cache);
        if (!cache) return NULL;
        cache->arena = fetch_add(&next_arena, 1) % ARENA_COUNT;
        pthread_setspecific(exit_key, cache);
        enlist(cache);
        thread_cache = cache;
    }
    Bin *bin = &thread_cache->bins[size_class];
    if (bin->base) return bin;
    size_t capacity = BIN_BYTES / size_class_stride(size_class);
    capacity = smaller(greater(capacity, FEWEST_IN_BIN), MOST_IN_BIN);
    bin->top = bin->base = malloc(capacity * sizeof *bin->base);
    if (!bin->base) return NULL;
    bin->limit = bin->base + capacity;
    return bin;
}

static size_t batch_size(const Bin *bin) { return (size_t)(bin->limit - bin->base) / 2; }

void *heap_take_slow(unsigned size_class) {
    Bin *bin = open_bin(size_class);
    if (!bin) return NULL;
    bin->top += shelves_take(thread_cache->arena, size_class, bin->base, batch_size(bin));
    return heap_take_cached(size_class);
}

void heap_free_slow(Span *span, void *block) {
    if (!span->size_class) return has_checker() ? lone_free(span, block) : pages_give_back(span);
    Bin *bin = open_bin(span->size_class);
    if (!bin) return shelves_give_back(&block, 1);
    if (bin->top == bin->limit) {
        // The older half goes, so that the newer, which is still in the processor's cache, stays.
        size_t batch = batch_size(bin);
        void *older[MOST_IN_BIN / 2];
        memcpy(older, bin->base, batch * sizeof block);
        bin->top -= batch;
        memmove(bin->base, bin->base + batch, (size_t)(bin->top - bin->base) * sizeof block);
        shelves_give_back(older, batch);
    }
    *bin->top++ = block;
}

static void *allocate_large(size_t size, size_t alignment) {
    if (size > LARGEST_BLOCK || alignment > UNIT_SIZE) return NULL;
    if (has_checker()) return lone_allocate(size, alignment);
    size_t offset = greater(alignment, HEAP_GRANULE);
    bool is_zeroed;
    size_t stride = round_up(HEAP_HEADER + size, HEAP_GRANULE);
    Span *span = pages_take(round_up(offset + stride, UNIT_SIZE) / UNIT_SIZE, &is_zeroed);
    if (!span) return NULL;
    span->first_block = span->start + offset;
    span->stride = stride;
    span->reciprocal = span->size_class = span->free_count = 0;
    span->free_bits[0] = 0;
    span->capacity = 1;
    if (!is_zeroed) memset(span->first_block - HEAP_HEADER, 0, span->stride);
    pages_publish(span);
    return span->first_block;
}

void *heap_allocate(size_t size, size_t alignment) {
    unsigned size_class = size_class_for(size, alignment);
    if (!size_class || has_checker()) return allocate_large(size, alignment);
    char *block = heap_take_cached(size_class);
    if (!block) block = heap_take_slow(size_class);
    if (block) memset(block - HEAP_HEADER, 0, size_class_stride(size_class));
    return block;
}

void *heap_block_at(const void *address) {
    const Span *span = span_at(address);
    if (!span) return NULL;
    if (has_checker()) return (void *)address;
    size_t offset = (uintptr_t)address + HEAP_HEADER - (uintptr_t)span->first_block;
    if (offset >= span->capacity * span->stride) return NULL;
    size_t index = span_index_of(span, span->first_block + offset);
    if (load_relaxed(&span->free_bits[index / 64]) >> index % 64 & 1) return NULL;
    return span->first_block + index * span->stride;
}

void **heap_add_side_words(Span *span) {
    void **words = NULL, **fresh = must_allocate(span->capacity * sizeof *fresh);
    if (compare_and_swap(&span->side_words, &words, fresh)) return fresh;
    free((void *)fresh);
    return words;
}
