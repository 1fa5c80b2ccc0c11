// The runtime's hash table: open addressing from a word to a non-null pointer. The word is either
// the key itself or a hash of it, in which case the caller gives a function to compare keys.
// All zeroes is an empty table. The caller does the locking.
#pragma once

#include "os/base.h"

typedef struct {
    uintptr_t word;
    void *value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    uint32_t capacity, count;
} Table;

typedef bool TableMatch(const void *value, const void *key);

FAST_PATH TableEntry *table_find_matching(const Table *table, uintptr_t word, TableMatch *matches,
                                          const void *key) {
    if (!table->count) return NULL;
    for (size_t i = hash_address(word);; i++) {
        TableEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->value) return NULL;
        if (entry->word == word && (!matches || matches(entry->value, key))) return entry;
    }
}

static inline TableEntry *table_find(const Table *table, const void *key) {
    return table_find_matching(table, (uintptr_t)key, NULL, NULL);
}

static inline void *table_get(const Table *table, const void *key) {
    const TableEntry *entry = table_find(table, key);
    return entry ? entry->value : NULL;
}

// The key must be absent. Adding and removing move other entries.
void table_add(Table *table, uintptr_t word, void *value);
void table_remove(Table *table, TableEntry *entry);
void table_clear(Table *table);

// The entry after `entry`, or the first if that is NULL.
TableEntry *table_next(const Table *table, TableEntry *entry);
// Stores the first `count` values, in the same order. The table has at least that many.
void table_copy_values(const Table *table, void **values, size_t count);

// Adds a word to a hash.
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    __uint128_t product = (__uint128_t)(hash ^ word) * 0xD6E8FEB86659FD93U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uintptr_t hash_text(const char *text);
