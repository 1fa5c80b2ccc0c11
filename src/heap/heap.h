// The heap as the layers above use it. Blocks never move. See span.h for their shape.
//
// Each thread caches free blocks in one bin for each size class, and frees into its own bins
// whichever thread allocated. A bin is an array of addresses, so freed memory keeps its contents.
#pragma once

#include "heap/size_class.h"

#include <string.h>

// A bin that was never used has three null pointers, and so is both empty and full.
typedef struct {
    void **top, **base, **limit;
} Bin;

typedef struct ThreadCache {
    Bin bins[SIZE_CLASS_COUNT];
    unsigned arena;
    struct ThreadCache *next, **link_to_self;
} ThreadCache;

// Under the page lock. Wherever their threads stop, these list only blocks that are free.
INTERNAL ThreadCache *all_thread_caches;

// Never null: a thread without a cache points at a shared one that is never written.
INLINED(_Thread_local ThreadCache *, thread_cache);

void *heap_take_slow(unsigned size_class);
void heap_free_slow(Span *span, void *block);

// A small block with arbitrary contents, or NULL if the thread has none at hand.
FAST_PATH void *heap_take_cached(unsigned size_class) {
    Bin *bin = &thread_cache->bins[size_class];
    if (UNLIKELY(bin->top == bin->base)) return NULL;
    void *block = *--bin->top;
    __builtin_assume(block != NULL);
    return block;
}

// Zeroes a small block from its second word up to `size` bytes, or a little further.
FAST_PATH void heap_zero_after_first_word(void *block, size_t size) {
    for (size_t offset = sizeof(void *); offset < size; offset += HEAP_GRANULE) {
        memset((char *)block + offset, 0, HEAP_GRANULE);
        __asm__(""); // Or the compiler turns the loop into a call, which costs more than it does.
    }
}

// A zeroed block of any size, its header zeroed too, or NULL if memory is exhausted.
void *heap_allocate(size_t size, size_t alignment);

FAST_PATH void heap_free(Span *span, void *block) {
    Bin *bin = &thread_cache->bins[span->size_class];
    if (UNLIKELY(bin->top == bin->limit)) return heap_free_slow(span, block);
    *bin->top++ = block;
}

static inline size_t heap_usable_size(const Span *span) { return span->stride - HEAP_HEADER; }

// The block whose bytes or header hold `address`, or NULL. A block in a thread's bin still counts.
// Any word may be asked about; the answer is stable only while the block stays allocated.
void *heap_block_at(const void *address);

void **heap_add_side_words(Span *span);

// Each block has a word on the side for the layers above. It is null unless they set it, and they
// make it null again before freeing the block.
FAST_PATH void **heap_make_side_word(Span *span, const void *block) {
    void **words = load_acquire(&span->side_words);
    return &(LIKELY(words) ? words : heap_add_side_words(span))[span_index_of(span, block)];
}

FAST_PATH void *heap_side_word(const Span *span, const void *block) {
    void **words = load_acquire(&span->side_words);
    return words ? load_acquire(&words[span_index_of(span, block)]) : NULL;
}
