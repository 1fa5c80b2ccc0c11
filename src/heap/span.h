// The heap's geometry, and the way from any address to what describes it.
//
// A span is a run of units that holds either equal small blocks or one large block. A block's
// address is a multiple of 16, and the word before that address also belongs to it. Nothing that
// the heap needs is kept inside a block, so a stray write to a freed one cannot corrupt the heap.
#pragma once

#include "heap/lone.h"
#include "os/checker.h"

enum {
    HEAP_HEADER = 8,
    HEAP_GRANULE = 16,
    UNIT_SHIFT = 16,
    UNIT_SIZE = 1 << UNIT_SHIFT,
    MOST_BLOCKS_IN_SPAN = UNIT_SIZE / HEAP_GRANULE,
};

// Descriptors are recycled but never freed, so a stale pointer to one is still safe to read.
typedef struct Span {
    // Fixed while the span is in the address map.
    char *first_block;
    size_t stride;       // A block's size with its header.
    uint32_t reciprocal; // 2^32 / stride, rounded up; zero for a large block.
    uint16_t capacity;
    uint8_t size_class; // Zero for a large block.
    uint8_t arena;
    // One word for each block, for the layers above. Set once, by compare-and-swap.
    void **side_words;

    // Under the lock of the span's shelf.
    uint16_t free_count;
    struct Span *next, *previous;
    uint64_t free_bits[MOST_BLOCKS_IN_SPAN / 64];

    // Under the page lock.
    char *start;
    size_t units;
    struct Chunk *chunk; // NULL if the span is a mapping of its own.
} Span;

static inline void span_list_add(Span **list, Span *span) {
    span->previous = NULL;
    span->next = *list;
    if (span->next) span->next->previous = span;
    *list = span;
}

static inline void span_list_remove(Span **list, Span *span) {
    *(span->previous ? &span->previous->next : list) = span->next;
    if (span->next) span->next->previous = span->previous;
}

// Two levels cover 48 bits. Leaves are never unmapped. Written under the page lock.
enum { MAP_LEAF_SHIFT = 32, MAP_LEAF_SIZE = 1 << (MAP_LEAF_SHIFT - UNIT_SHIFT) };
INTERNAL Span **address_map[1 << 16];

// For a fast path that leaves NULL to a slow one. It misses lone blocks.
FAST_PATH Span *mapped_span_at(const void *address) {
    uintptr_t top = (uintptr_t)address >> MAP_LEAF_SHIFT;
    if (UNLIKELY(top >= COUNT_OF(address_map))) return NULL;
    Span **leaf = load_acquire(&address_map[top]);
    if (UNLIKELY(!leaf)) return NULL;
    return load_acquire(&leaf[(uint32_t)(uintptr_t)address >> UNIT_SHIFT]);
}

// The span that holds an address, or NULL. Any word may be asked about.
FAST_PATH Span *span_at(const void *address) {
    Span *span = mapped_span_at(address);
    return LIKELY(span) || !has_checker() ? span : lone_span_at(address);
}

// Exact for every address in a block, since offsets and strides are below 2^16.
FAST_PATH size_t span_index_of(const Span *span, const void *address) {
    return (uint64_t)(uint32_t)((const char *)address - span->first_block) * span->reciprocal >> 32;
}
