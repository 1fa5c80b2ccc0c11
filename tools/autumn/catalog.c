#include "autumn/catalog.h"

#include "common/fail.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// A record is followed by its key.
typedef struct CatalogSlot {
    uint64_t hash;
    size_t key_size;
    char *record;
} Slot;

void *with_room_after(void *array, size_t count, size_t item_size) {
    bool is_full = !(count & (count - 1));
    return is_full ? allocated(reallocarray(array, count ? 2 * count : 1, item_size)) : array;
}

static void grow(Catalog *catalog) {
    size_t capacity = catalog->capacity ? 2 * catalog->capacity : 4;
    Slot *slots = allocated(calloc(capacity, sizeof *slots));
    for (size_t i = 0; i < catalog->capacity; i++) {
        if (!catalog->slots[i].record) continue;
        size_t place = catalog->slots[i].hash;
        while (slots[place & (capacity - 1)].record) place++;
        slots[place & (capacity - 1)] = catalog->slots[i];
    }
    free(catalog->slots);
    catalog->slots = slots;
    catalog->capacity = capacity;
}

void *catalog_record(Catalog *catalog, const void *key, size_t key_size, size_t record_size,
                     bool *is_new) {
    if (2 * catalog->count >= catalog->capacity) grow(catalog);
    uint64_t hash = XXH3_64bits(key, key_size);
    Slot *slot;
    *is_new = false;
    for (size_t place = hash; (slot = &catalog->slots[place & (catalog->capacity - 1)])->record;
         place++)
        if (slot->hash == hash && slot->key_size == key_size &&
            memcmp(slot->record + record_size, key, key_size) == 0)
            return slot->record;
    *is_new = true;
    *slot = (Slot){hash, key_size, allocated(calloc(1, record_size + key_size))};
    memcpy(slot->record + record_size, key, key_size);
    catalog->records = with_room_after(catalog->records, catalog->count, sizeof(void *));
    return catalog->records[catalog->count++] = slot->record;
}

void catalog_sort(Catalog *catalog, int (*compare)(const void *, const void *)) {
    if (catalog->count) qsort(catalog->records, catalog->count, sizeof(void *), compare);
}
