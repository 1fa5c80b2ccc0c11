#include "heap/shelves.h"

#include "heap/pages.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    Lock lock; // Taken before the page lock.
    Span *spans;
} Shelf;

static _Alignas(CACHE_LINE) Shelf shelves[ARENA_COUNT][SIZE_CLASS_COUNT];

static Span *new_span(unsigned arena, unsigned size_class) {
    bool is_zeroed;
    Span *span = pages_take(1, &is_zeroed);
    if (!span) return NULL;
    size_t stride = size_class_stride(size_class), alignment = stride & -stride;
    span->first_block = span->start + alignment;
    span->stride = stride;
    span->reciprocal = UINT32_MAX / stride + 1;
    span->capacity = span->free_count = (UNIT_SIZE - alignment + HEAP_HEADER) / stride;
    span->size_class = size_class;
    span->arena = arena;
    size_t whole_words = span->capacity / 64;
    memset(span->free_bits, 0xFF, whole_words * sizeof *span->free_bits);
    span->free_bits[whole_words] = (UINT64_C(1) << span->capacity % 64) - 1;
    pages_publish(span);
    return span;
}

// Fills the `count` places below `end`, downward.
static void take_from_span(Span *span, void **end, size_t count) {
    span->free_count -= count;
    size_t stride = span->stride;
    char *base = span->first_block;
    for (uint64_t *word = span->free_bits; count; word++, base += 64 * stride) {
        uint64_t bits = *word;
        for (; bits && count; bits &= bits - 1, count--)
            *--end = base + __builtin_ctzl(bits) * stride;
        *word = bits;
    }
}

size_t shelves_take(unsigned arena, unsigned size_class, void **blocks, size_t wanted) {
    Shelf *shelf = &shelves[arena][size_class];
    size_t taken = 0;
    lock(&shelf->lock);
    if (!shelf->spans) {
        Span *span = new_span(arena, size_class);
        if (span) span_list_add(&shelf->spans, span);
    }
    for (Span *span; taken < wanted && (span = shelf->spans);) {
        size_t count = smaller(span->free_count, wanted - taken);
        take_from_span(span, blocks + wanted - taken, count);
        taken += count;
        if (!span->free_count) span_list_remove(&shelf->spans, span);
    }
    unlock(&shelf->lock);
    if (taken < wanted) memmove(blocks, blocks + wanted - taken, taken * sizeof *blocks);
    return taken;
}

// Frees the leading blocks that lie in `span`, and returns how many there were.
static size_t give_back_to_span(Span *span, void *const *blocks, size_t count) {
    uintptr_t unit = (uintptr_t)span->start >> UNIT_SHIFT;
    size_t done = 0;
    for (; done < count && (uintptr_t)blocks[done] >> UNIT_SHIFT == unit; done++) {
        size_t index = span_index_of(span, blocks[done]);
        uint64_t bit = UINT64_C(1) << index % 64;
        if (UNLIKELY(span->free_bits[index / 64] & bit))
            fatal("the block at %p was freed twice", blocks[done]);
        span->free_bits[index / 64] |= bit;
    }
    return done;
}

void shelves_give_back(void *const *blocks, size_t count) {
    Shelf *shelf = NULL;
    for (size_t done = 0; done < count;) {
        Span *span = mapped_span_at(blocks[done]);
        Shelf *home = &shelves[span->arena][span->size_class];
        if (!shelf || home != shelf) {
            if (shelf) unlock(&shelf->lock);
            shelf = home;
            lock(&shelf->lock);
        }
        size_t freed = give_back_to_span(span, blocks + done, count - done);
        done += freed;
        if (!span->free_count) span_list_add(&shelf->spans, span);
        span->free_count += freed;
        if (span->free_count < span->capacity) continue;
        span_list_remove(&shelf->spans, span);
        pages_give_back(span);
    }
    if (shelf) unlock(&shelf->lock);
}

static void for_each_lock(void (*action)(Lock *)) {
    for (size_t arena = 0; arena < ARENA_COUNT; arena++)
        for (size_t size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
            action(&shelves[arena][size_class].lock);
    action(&page_lock);
}

bool shelves_are_quiet(void) {
    bool is_quiet = !load_relaxed(&page_lock.held);
    for (size_t arena = 0; arena < ARENA_COUNT; arena++)
        for (size_t size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
            is_quiet &= !load_relaxed(&shelves[arena][size_class].lock.held);
    return is_quiet;
}

static void before_fork(void) { for_each_lock(lock); }

// The child loses the blocks in other threads' caches, which may have been in mid-change.
static void after_fork(void) { for_each_lock(unlock); }

AT_START(LAYER_HEAP) void prepare_shelves_for_fork(void) {
    pthread_atfork(before_fork, after_fork, after_fork);
}
