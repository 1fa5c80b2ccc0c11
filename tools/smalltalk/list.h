// Allocation for a tool that never frees: single values, growing lists, and tables by name.
#ifndef AUTUMN_SMALLTALK_LIST_H
#define AUTUMN_SMALLTALK_LIST_H

#include "common/fail.h"
#include "ir/table.h"

#include <stdlib.h>
#include <string.h>

#define NEW(Type, ...)                                                                             \
    ((Type *)memcpy(allocated(malloc(sizeof(Type))), &(Type){__VA_ARGS__}, sizeof(Type)))

// Of pointers. It starts as all zeros, and has room up to the next power of two.
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type **items;                                                                              \
        size_t count;                                                                              \
    }

#define EACH(name, list)                                                                           \
    for (__typeof__(*(list).items) *name##_place = (list).items, name;                             \
         (list).count && name##_place < (list).items + (list).count && (name = *name##_place, 1);  \
         name##_place++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void *room_for_one_more(void *items, size_t count) {
    return count & (count - 1)
               ? items
               : allocated(reallocarray(items, count ? 2 * count : 1, sizeof(void *)));
}

#define ADD(list, item)                                                                            \
    do {                                                                                           \
        __typeof__(*(list).items) added = (item);                                                  \
        (list).items = room_for_one_more((list).items, (list).count);                              \
        (list).items[(list).count++] = added;                                                      \
    } while (0)

static inline void **slot_named(Table *table, const char *name) {
    return table_slot(table, name, strlen(name));
}

static inline void *find_named(const Table *table, const char *name) {
    return table_find(table, name, strlen(name));
}

// Says whether the name is new.
static inline bool add_name(Table *table, const char *name) {
    void **slot = slot_named(table, name);
    bool is_new = !*slot;
    *slot = table;
    return is_new;
}

#endif
