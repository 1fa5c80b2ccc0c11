#include "ir/table.h"

#include "common/fail.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const void *key;
    size_t size;
    void *value;
} Entry;

static int compare(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    if (a->size != b->size) return a->size < b->size ? -1 : 1;
    return memcmp(a->key, b->key, a->size);
}

static Entry *find(const Table *table, const void *key, size_t size) {
    Entry **found = tfind(&(Entry){key, size, NULL}, &table->root, compare);
    return found ? *found : NULL;
}

void **table_slot(Table *table, const void *key, size_t size) {
    Entry *entry = find(table, key, size);
    if (!entry) {
        entry = allocated(malloc(sizeof *entry + size));
        *entry = (Entry){memcpy(entry + 1, key, size), size, NULL};
        allocated(tsearch(entry, &table->root, compare));
    }
    return &entry->value;
}

void *table_find(const Table *table, const void *key, size_t size) {
    Entry *entry = find(table, key, size);
    return entry ? entry->value : NULL;
}

void table_clear(Table *table) {
    tdestroy(table->root, free);
    table->root = NULL;
}

bool table_add(Table *table, const void *member) {
    void **slot = table_slot(table, &member, sizeof member);
    bool is_new = !*slot;
    *slot = table;
    return is_new;
}

bool table_has(const Table *table, const void *member) {
    return table_find(table, &member, sizeof member) != NULL;
}
