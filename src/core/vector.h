// A list of words that grows at either end in constant time. All zeroes is an empty one.
// It does not own what the words point to. Under the collector, its unused places are zero.
#pragma once

#include "core/core.h"

typedef struct {
    void **items;
    size_t count;
    void **storage, **limit;
    unsigned long mutations;
    Contents contents;
    bool is_being_sorted; // For a change that does not count among the mutations.
} Vector;

void vector_reserve(Vector *vector, size_t count);
// Takes `removed` items out at the index, and leaves a gap of `added` that the caller must fill.
void **vector_splice(Vector *vector, size_t index, size_t removed, size_t added);

FAST_PATH void vector_add(Vector *vector, void *item) {
    if (UNLIKELY(vector->items + vector->count == vector->limit))
        vector_reserve(vector, vector->count + 1);
    vector->mutations++;
    vector->items[vector->count++] = item;
}

FAST_PATH void *vector_remove(Vector *vector, size_t index) {
    void *item = vector->items[index];
    if (index && index + 1 < vector->count) return vector_splice(vector, index, 1, 0), item;
    vector->items[index] = NULL;
    vector->items += index + 1 < vector->count;
    vector->count--;
    vector->mutations++;
    return item;
}

// Leaves the vector empty, and gives what it was.
Vector vector_detach(Vector *vector);

static inline void vector_drop(const Vector *vector) { memory_drop(vector->storage); }
