// A growing array of pointers. It ends with a null entry and comes from malloc, so reflection
// functions hand it to their callers as it is. All zeroes is an empty list.
#pragma once

#include "os/own_memory.h"

typedef struct {
    void **items;
    unsigned count, capacity;
} List;

// The caller fills in the items. Without any, the list is all zeroes.
static inline List list_of_length(unsigned count) {
    if (!count) return (List){0};
    List list = {must_resize(NULL, (count + (size_t)1) * sizeof(void *)), count, count + 1};
    list.items[count] = NULL;
    return list;
}

static inline void list_add(List *list, const void *item) {
    if (list->count + 1 >= list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = must_grow(list->items, list->count * sizeof *list->items,
                                list->capacity * sizeof *list->items);
    }
    list->items[list->count++] = (void *)item;
    list->items[list->count] = NULL;
}

static inline void *list_hand_over(List list, unsigned *count) {
    if (count) *count = list.count;
    return list.items;
}
