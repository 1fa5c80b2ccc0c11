// A growing set of records, each found by a key of any bytes, and listed in the order they came.
#ifndef AUTUMN_TOOLS_CATALOG_H
#define AUTUMN_TOOLS_CATALOG_H

#include <stdbool.h>
#include <stddef.h>

// Starts as all zeros.
typedef struct {
    void **records;
    size_t count;
    struct CatalogSlot *slots;
    size_t capacity;
} Catalog;

// The key's record, which never moves. A new one is `record_size` zero bytes.
void *catalog_record(Catalog *catalog, const void *key, size_t key_size, size_t record_size,
                     bool *is_new);

// Reorders the list. The function is given the addresses of two of its pointers.
void catalog_sort(Catalog *catalog, int (*compare)(const void *, const void *));

// For an array that has only ever grown by this: returns it with room for one item after `count`.
void *with_room_after(void *array, size_t count, size_t item_size);

// For comparison functions.
#define ASCENDING(one, other) (((one) > (other)) - ((one) < (other)))

#endif
