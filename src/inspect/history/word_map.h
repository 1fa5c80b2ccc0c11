// A map from a word to a word, neither of them zero, that only grows. It is read without a lock,
// and never calls malloc. All zeroes is an empty one.
#pragma once

#include "os/base.h"

typedef struct {
    uint64_t key, value;
} WordEntry;

typedef struct {
    size_t mask, count;
    WordEntry entries[];
} WordTable;

typedef struct {
    WordTable *table;
} WordMap;

// Zero if the key is absent, and now and then while the map grows.
FAST_PATH uint64_t word_map_get(const WordMap *map, uint64_t key) {
    const WordTable *table = load_acquire(&map->table);
    if (UNLIKELY(!table)) return 0;
    for (size_t i = hash_address(key);; i++) {
        const WordEntry *entry = &table->entries[i & load_relaxed(&table->mask)];
        uint64_t found = load_acquire(&entry->key);
        if (LIKELY(found == key)) return load_relaxed(&entry->value);
        if (!found) return 0;
    }
}

static inline size_t word_map_count(const WordMap *map) {
    return map->table ? map->table->count : 0;
}

// One thread at a time. It does nothing if the key is there, or if memory is exhausted.
void word_map_add(WordMap *map, uint64_t key, uint64_t value);
