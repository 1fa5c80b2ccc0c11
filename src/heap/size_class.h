// Strides of small blocks: every multiple of 16 up to 256, then eight steps to each doubling.
#pragma once

#include "heap/span.h"

enum {
    LINEAR_CLASSES = 16,
    STEPS_PER_DOUBLING = 8,
    SIZE_CLASS_COUNT = 1 + LINEAR_CLASSES + 6 * STEPS_PER_DOUBLING,
    LARGEST_LINEAR_STRIDE = LINEAR_CLASSES * HEAP_GRANULE,
    LARGEST_SMALL_STRIDE = LARGEST_LINEAR_STRIDE << 6,
};

// The class for `size` usable bytes, or zero if they need a large block. A block is aligned to the
// largest power of two that divides its stride.
static inline unsigned size_class_for(size_t size, size_t alignment) {
    if (size > LARGEST_SMALL_STRIDE) return 0;
    size_t stride =
        round_up(size + HEAP_HEADER, alignment > HEAP_GRANULE ? alignment : HEAP_GRANULE);
    if (stride <= LARGEST_LINEAR_STRIDE) return stride / HEAP_GRANULE;
    if (stride > LARGEST_SMALL_STRIDE) return 0;
    unsigned doublings = 63 - __builtin_clzl((stride - 1) / LARGEST_LINEAR_STRIDE);
    size_t step = (size_t)(LARGEST_LINEAR_STRIDE / STEPS_PER_DOUBLING) << doublings;
    return LINEAR_CLASSES + (doublings - 1) * STEPS_PER_DOUBLING + (stride + step - 1) / step;
}

static inline size_t size_class_stride(unsigned size_class) {
    if (size_class <= LINEAR_CLASSES) return (size_t)size_class * HEAP_GRANULE;
    unsigned above = size_class - LINEAR_CLASSES - 1;
    size_t step = (size_t)(LARGEST_LINEAR_STRIDE / STEPS_PER_DOUBLING)
                  << above / STEPS_PER_DOUBLING;
    return step * (STEPS_PER_DOUBLING + 1 + above % STEPS_PER_DOUBLING);
}
