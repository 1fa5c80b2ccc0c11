// Memory for a frozen copy, which cannot call malloc. It is mapped, and mostly never given back.
#pragma once

#include "os/base.h"

// All zeroes is an empty one. Growing may move the items.
typedef struct {
    void *items;
    size_t count, bytes;
} Array;

// False if there is no memory. Only for code that runs outside a copy.
bool array_try_reserve(Array *array, size_t bytes);
void array_reserve(Array *array, size_t bytes);
void array_free(Array *array);

// Gives the first of `count` new, zeroed items.
static inline void *array_extend(Array *array, size_t count, size_t size) {
    size_t used = array->count * size;
    if (UNLIKELY(used + count * size > array->bytes)) array_reserve(array, used + count * size);
    array->count += count;
    return (char *)array->items + used;
}

#define ARRAY_ADD(array, type, ...)                                                                \
    (*(type *)array_extend(array, 1, sizeof(type)) = (type){__VA_ARGS__})

// NOLINTBEGIN(bugprone-macro-parentheses): the item is declared here.
#define FOR_EACH_ITEM(type, item, array)                                                           \
    for (type *item = (array)->items; item != (type *)(array)->items + (array)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Zeroed, and it never moves.
void *lasting_memory(size_t size);
