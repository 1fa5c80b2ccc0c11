// The hash table of every dictionary, set, map table and hash table. All zeroes is an empty set of
// objects.
//
// Entries lie in the order of their insertion, so enumeration does not depend on the hashes, and
// removal leaves a hole. An index with linear probing leads to them. Each slot of it holds a mixed
// hash above one more than the entry's position, so growing it calls no user code.
#pragma once

#include "core/policy.h"

typedef enum { KEYS, VALUES } Column;

typedef struct {
    uint64_t *slots;
    void **columns[2];
    const Policy *policies[2];
    unsigned long mutations;
    uint32_t count;      // Entries whose weak key or value has died still count.
    uint32_t first, end; // There are no entries outside these positions.
    uint32_t capacity;
    uint64_t weak_epoch; // When there were last known to be no dead entries.
    uint32_t passed;     // Dead entries that -anyObject has stepped over.
    uint8_t shift;       // From a hash to its first slot.
    bool has_values;
} Map;

typedef struct {
    void *of[2];
} Pair;

INTERNAL const char map_hole;
#define HOLE ((void *)&map_hole)

FAST_PATH bool map_is_weak(const Map *map) {
    return policy_is_weak(map->policies[KEYS]) || policy_is_weak(map->policies[VALUES]);
}

FAST_PATH size_t map_slot_mask(const Map *map) { return UINT32_MAX >> map->shift; }

FAST_PATH size_t slot_position(uint64_t slot) { return (uint32_t)slot - 1; }

FAST_PATH uint32_t map_hash(const Map *map, const void *key) {
    return hash_mix(policy_hash(map->policies[KEYS], key)) >> 32;
}

uint64_t *map_find_slow(Map *map, const void *key, uint32_t hash);

// The key's slot, or NULL.
FAST_PATH uint64_t *map_find(Map *map, const void *key, uint32_t hash) {
    if (!map->count) return NULL;
    for (size_t i = hash >> map->shift; map->slots[i]; i = (i + 1) & map_slot_mask(map)) {
        if (map->slots[i] >> 32 != hash) continue;
        bool is_same = map->columns[KEYS][slot_position(map->slots[i])] == key;
        return LIKELY(is_same) ? &map->slots[i] : map_find_slow(map, key, hash);
    }
    return NULL;
}

// False for a dead entry. Weak items are autoreleased.
bool map_load_weak(Map *map, size_t position, Pair *pair);

FAST_PATH bool map_load(Map *map, size_t position, Pair *pair) {
    if (UNLIKELY(map_is_weak(map))) return map_load_weak(map, position, pair);
    *pair = (Pair){{map->columns[KEYS][position], map->columns[map->has_values][position]}};
    return true;
}

// In a set, the value is the key.
FAST_PATH bool map_get_pair(Map *map, const void *key, Pair *pair) {
    const uint64_t *slot = map_find(map, key, map_hash(map, key));
    return slot && map_load(map, slot_position(*slot), pair);
}

FAST_PATH bool map_accepts(const Map *map, Column column, const void *item) {
    return item || (map->policies[column] && map->policies[column]->allows_null);
}

FAST_PATH void *map_get(Map *map, const void *key) {
    Pair pair;
    return map_accepts(map, KEYS, key) && map_get_pair(map, key, &pair) ? pair.of[VALUES] : NULL;
}

// `position` starts at zero.
FAST_PATH bool map_next(Map *map, size_t *position, Pair *pair) {
    for (size_t i = greater(*position, map->first); i < map->end; i++)
        if (map->columns[KEYS][i] != HOLE && map_load(map, i, pair)) return *position = i + 1, true;
    return false;
}

// For a loop whose body may run user code. It raises if that changes the map.
#define FOR_EACH_PAIR(name, owner)                                                                 \
    for (Step name = {.mutations = FIELDS(Map, owner)->mutations}; map_step(owner, &(name));)

typedef struct {
    void *of[2];
    size_t position;
    unsigned long mutations;
} Step;

FAST_PATH bool map_step(id owner, Step *step) {
    Map *map = FIELDS(Map, owner);
    if (UNLIKELY(map->mutations != step->mutations)) raise_mutation(owner);
    Pair pair;
    if (!map_next(map, &step->position, &pair)) return false;
    step->of[KEYS] = pair.of[KEYS], step->of[VALUES] = pair.of[VALUES];
    return true;
}

typedef enum {
    PUT_ADDS = 1,       // If the key is absent.
    PUT_REPLACES = 2,   // The value, or in a set the key, if the key is present.
    PUT_COPIES_KEY = 4, // Only where the keys have no policy.
} PutOptions;
void map_put(Map *map, const void *key, const void *value, PutOptions options);
void map_remove(Map *map, const void *key);
void map_clear(Map *map);
// Clears it, and gives up its policies.
void map_destroy(Map *map);

void map_reserve(Map *map, size_t count);
// `map` is empty, and takes the other's policies too.
void map_copy(Map *map, Map *other);
// Without the dead entries.
size_t map_count(Map *map);

// Gives a container, whose first ivar is an empty Map, policies that it then owns.
void map_adopt_policies(id owner, const Policy *keys, const Policy *values);
