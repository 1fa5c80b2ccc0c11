// Growing arrays, and tables of records that are found by name.
#ifndef AUTUMN_MIGRATE_LIST_H
#define AUTUMN_MIGRATE_LIST_H

#include "common/fail.h"

#include <stdlib.h>

#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).items = allocated(reallocarray(                                                 \
                (list).items, (list).capacity = 2 * (list).count + 4, sizeof *(list).items));      \
        (list).items[(list).count++] = (__VA_ARGS__);                                              \
    } while (0)

#define FOR_EACH_ITEM(each, list)                                                                  \
    for (__typeof__(*(list).items) *(each) = (list).items;                                         \
         (each) && (each) < (list).items + (list).count; (each)++)

static inline int compare_numbers(size_t one, size_t other) {
    return (one > other) - (one < other);
}

// A record starts with its name, as a `const char *`.
typedef struct {
    void *root;
    LIST(void *) records;
} Table;

void *table_find(const Table *table, const char *name);

// Adds a zeroed record if there is none.
void *table_get(Table *table, const char *name, size_t size);

#endif
