#include "core/map.h"

#include <objc/objc-auto.h>

enum { LEAST_CAPACITY = 6, MOST_ENTRIES = 1 << 30 };

const char map_hole;

static id owner_of(const Map *map) { return (id)((const Class *)map - 1); }

// Then the collector keeps a value only while its key lives, and a dead key's value may dangle.
static bool has_ephemerons(const Map *map) {
    return collecting && map->has_values && policy_is_weak(map->policies[KEYS]) &&
           policy_contents(map->policies[VALUES]) == POINTERS &&
           !policy_needs_finalizing(map->policies[VALUES]);
}

// The value is read first, so that a key that is still alive afterwards vouches for it.
bool map_load_weak(Map *map, size_t position, Pair *pair) {
    void *value =
        map->has_values ? word_load(map->policies[VALUES], &map->columns[VALUES][position]) : NULL;
    __asm__ volatile("" : "+r"(value) : : "memory");
    void *key = word_load(map->policies[KEYS], &map->columns[KEYS][position]);
    *pair = (Pair){{key, map->has_values ? value : key}};
    return (key || !policy_is_weak(map->policies[KEYS])) &&
           (value || !policy_is_weak(map->policies[VALUES]));
}

static bool is_dead(Map *map, size_t position) {
    for (Column column = KEYS; column <= map->has_values; column++) {
        if (!policy_is_weak(map->policies[column])) continue;
        RELEASED_AT_END id item = objc_loadWeakRetained((id *)&map->columns[column][position]);
        if (!item) return true;
    }
    return false;
}

static bool has_key(Map *map, size_t position, const void *key) {
    const Policy *policy = map->policies[KEYS];
    void **word = &map->columns[KEYS][position];
    if (!policy_is_weak(policy)) return policy_equal(policy, key, *word);
    RELEASED_AT_END id stored = objc_loadWeakRetained((id *)word);
    return stored && policy_equal(policy, key, stored);
}

uint64_t *map_find_slow(Map *map, const void *key, uint32_t hash) {
    unsigned long mutations = map->mutations;
    uint32_t count = map->count;
    for (size_t i = hash >> map->shift; map->slots[i]; i = (i + 1) & map_slot_mask(map)) {
        if (map->slots[i] >> 32 != hash) continue;
        bool is_found = has_key(map, slot_position(map->slots[i]), key);
        if (UNLIKELY(map->mutations != mutations)) raise_mutation(owner_of(map));
        // Counting may have dropped dead entries meanwhile, which moves slots.
        if (UNLIKELY(map->count != count)) return map_find_slow(map, key, hash);
        if (is_found) return &map->slots[i];
    }
    return NULL;
}

FAST_PATH void add_slot(Map *map, uint64_t slot) {
    size_t i = slot >> 32 >> map->shift;
    while (map->slots[i]) i = (i + 1) & map_slot_mask(map);
    map->slots[i] = slot;
}

// Later slots move back, so that no search stops short at the gap.
FAST_PATH void remove_slot(Map *map, size_t gap) {
    size_t mask = map_slot_mask(map);
    for (size_t i = (gap + 1) & mask; map->slots[i]; i = (i + 1) & mask) {
        size_t home = map->slots[i] >> 32 >> map->shift;
        if (((i - home) & mask) >= ((i - gap) & mask)) map->slots[gap] = map->slots[i], gap = i;
    }
    map->slots[gap] = 0;
}

// The words are dropped last, since that may run code that uses the map.
FAST_PATH void remove_entry(Map *map, const uint64_t *slot) {
    size_t position = slot_position(*slot);
    void **keys = map->columns[KEYS], *key = keys[position], *value = NULL;
    remove_slot(map, slot - map->slots);
    if (map->has_values)
        value = map->columns[VALUES][position], map->columns[VALUES][position] = NULL;
    store_release(&keys[position], HOLE); // The collector must not find a value with no key.
    if (!--map->count) map->first = map->end = 0;
    while (map->count && keys[map->first] == HOLE) map->first++;
    while (map->count && keys[map->end - 1] == HOLE) map->end--;
    word_drop(map->policies[KEYS], key);
    if (map->has_values) word_drop(map->policies[VALUES], value);
}

// No entry moves, so this may happen during an enumeration.
static void remove_dead_entries(Map *map) {
    if (!map_is_weak(map)) return;
    uint64_t epoch = autumn_weak_epoch();
    if (epoch == map->weak_epoch) return;
    for (size_t i = 0; map->count && i <= map_slot_mask(map);) {
        uint64_t slot = map->slots[i];
        if (slot && is_dead(map, slot_position(slot)) && map->count && i <= map_slot_mask(map) &&
            map->slots[i] == slot)
            remove_entry(map, &map->slots[i]);
        else
            i++;
    }
    map->weak_epoch = epoch;
}

size_t map_count(Map *map) { return remove_dead_entries(map), map->count; }

// Under the collector the index and each column are blocks of their own kind. Otherwise the index
// starts the one buffer.
static void allocate(Map *map, size_t capacity) {
    if (capacity > MOST_ENTRIES)
        raise_error(NSMallocException, object_getClassName(owner_of(map)),
                    "a table cannot have more than %d entries", MOST_ENTRIES);
    unsigned shift = __builtin_clz(capacity + (capacity - 1) / 3);
    size_t slots = (size_t)1 << (32 - shift), words = capacity << map->has_values;
    uint64_t *index = memory_take(slots + (collecting ? 0 : words), sizeof *index, BYTES);
    Contents contents = policy_contents(map->policies[KEYS]);
    void **keys = (void **)(index + slots), **values = NULL;
    if (!collecting) {
        memset(index, 0, slots * sizeof *index);
    } else if (has_ephemerons(map)) {
        if (!(keys = autumn_gc_allocate_ephemerons(capacity)))
            raise_out_of_memory(words, sizeof *keys);
    } else if (!map->has_values || contents == policy_contents(map->policies[VALUES])) {
        keys = memory_take(words, sizeof *keys, contents);
    } else {
        keys = memory_take(capacity, sizeof *keys, contents);
        values = memory_take(capacity, sizeof *keys, policy_contents(map->policies[VALUES]));
    }
    map->slots = index;
    map->columns[KEYS] = keys;
    map->columns[VALUES] = values ?: map->has_values ? keys + capacity : NULL;
    map->shift = shift;
    map->capacity = capacity;
}

// Copies the words without their holes, and notes where each went.
static size_t pack(Map *map, Map *old, uint32_t *positions) {
    bool may_dangle = has_ephemerons(map);
    size_t end = 0;
    for (size_t i = old->first; i < old->end; i++) {
        Pair pair = {{old->columns[KEYS][i], old->columns[map->has_values][i]}};
        void *key = pair.of[KEYS];
        if (key == HOLE) continue;
        if (may_dangle && !map_load_weak(old, i, &pair)) pair.of[VALUES] = NULL;
        map->columns[KEYS][end] = key;
        if (map->has_values) map->columns[VALUES][end] = pair.of[VALUES];
        if (positions) positions[i] = end;
        end++;
    }
    return end;
}

// Gives the map new memory with the old one's entries. Both then have the same words.
static void refill(Map *map, Map *old, size_t capacity) {
    DROPPED_AT_END uint32_t *positions =
        old->count != old->end ? memory_take(old->end, sizeof *positions, BYTES) : NULL;
    allocate(map, capacity);
    if (positions || has_ephemerons(map))
        pack(map, old, positions);
    else
        for (Column column = KEYS; old->count && column <= map->has_values; column++)
            memcpy(map->columns[column], old->columns[column], old->count * sizeof(void *));
    map->first = 0;
    map->end = map->count = old->count;
    if (!old->count) return;
    size_t slots = map_slot_mask(old) + 1;
    if (!positions && map->shift == old->shift)
        return autumn_plain_move(map->slots, old->slots, slots * sizeof *map->slots);
    for (size_t i = 0; i < slots; i++) {
        uint64_t slot = old->slots[i];
        if (slot)
            add_slot(map,
                     positions ? slot >> 32 << 32 | (positions[slot_position(slot)] + 1) : slot);
    }
}

static void resize(Map *map, size_t capacity) {
    Map old = *map;
    refill(map, &old, capacity);
    if (old.slots) memory_abandon(old.slots, (map_slot_mask(&old) + 1) * sizeof *old.slots);
    for (Column column = KEYS; column <= map->has_values && !has_ephemerons(map); column++)
        memory_abandon(old.columns[column], old.capacity * sizeof(void *));
    memory_drop(old.slots);
    map->mutations++;
}

// All that an index can take, and half as much again as there is.
static size_t roomy_capacity(size_t count) {
    size_t capacity = LEAST_CAPACITY;
    while (capacity < count + count / 2) capacity *= 2;
    return count < MOST_ENTRIES ? smaller(capacity, MOST_ENTRIES) : capacity;
}

SLOW_PATH static void make_room(Map *map) {
    remove_dead_entries(map);
    resize(map, roomy_capacity(map->count));
}

void map_reserve(Map *map, size_t count) {
    if (count > map->capacity) resize(map, count);
}

// A key's word, until the entry has it.
typedef struct {
    const Policy *policy;
    void *word;
    bool is_placed;
} Pending;

static inline void drop_if_pending(const Pending *pending) {
    if (UNLIKELY(!pending->is_placed)) word_drop(pending->policy, pending->word);
}

// An item that is dying goes in dead, and no later change of epoch will say so.
FAST_PATH void note_word(Map *map, Column column, const void *word) {
    if (UNLIKELY(!word) && policy_is_weak(map->policies[column])) map->weak_epoch = 0;
}

FAST_PATH id key_copy(id key) {
    return tag_of(key) == TAG_STRING || tag_of(key) == TAG_INTEGER ||
                   class_in_memory(key) == strings.concrete
               ? retain(key)
               : [key copyWithZone:NULL];
}

FAST_PATH void add_entry(Map *map, const void *key, const void *value, uint32_t hash, bool copies) {
    const Policy *keys = map->policies[KEYS], *values = map->policies[VALUES];
    AT_SCOPE_END(drop_if_pending)
    Pending new_key = {keys, copies && !keys ? key_copy((id)key) : word_create(keys, key), false};
    AT_SCOPE_END(drop_if_pending)
    Pending new_value = {values, map->has_values ? word_create(values, value) : NULL, false};
    if (UNLIKELY(map->end == map->capacity)) make_room(map);
    size_t position = map->end++;
    map->columns[KEYS][position] = new_key.word;
    if (map->has_values) map->columns[VALUES][position] = new_value.word;
    new_key.is_placed = new_value.is_placed = true;
    note_word(map, KEYS, new_key.word), note_word(map, VALUES, new_value.word);
    add_slot(map, (uint64_t)hash << 32 | (position + 1));
    map->count++;
    map->mutations++;
}

// A new object often has the address of one that has died, and so its hash too.
SLOW_PATH static void remove_dead_namesakes(Map *map, uint32_t hash) {
    for (size_t i = hash >> map->shift; map->slots[i]; i = (i + 1) & map_slot_mask(map)) {
        uint64_t slot = map->slots[i];
        unsigned long mutations = map->mutations;
        if (slot >> 32 != hash) continue;
        bool has_died = is_dead(map, slot_position(slot));
        if (map->mutations != mutations || map->slots[i] != slot) return;
        if (has_died) return remove_entry(map, &map->slots[i]);
    }
}

static void replace_item(Map *map, const uint64_t *slot, const void *item) {
    Column column = map->has_values;
    unsigned long mutations = map->mutations;
    size_t position = slot_position(*slot);
    AT_SCOPE_END(drop_if_pending)
    Pending pending = {map->policies[column], word_create(map->policies[column], item), false};
    if (map->mutations++ != mutations) raise_mutation(owner_of(map));
    void *old = map->columns[column][position];
    map->columns[column][position] = pending.word;
    note_word(map, column, pending.word);
    pending.word = old;
}

void map_put(Map *map, const void *key, const void *value, PutOptions options) {
    uint32_t hash = map_hash(map, key);
    // This keeps an equal key alive from when it is found until its value is replaced.
    Pair held = {{NULL, NULL}};
    if (UNLIKELY(map_is_weak(map)) && map->count) remove_dead_namesakes(map, hash);
    const uint64_t *slot = map_find(map, key, hash);
    if (slot && UNLIKELY(map_is_weak(map)) && !map_load_weak(map, slot_position(*slot), &held)) {
        remove_entry(map, slot);
        return map_put(map, key, value, options);
    }
    if (!slot && options & PUT_ADDS) add_entry(map, key, value, hash, options & PUT_COPIES_KEY);
    if (slot && options & PUT_REPLACES) replace_item(map, slot, map->has_values ? value : key);
    __asm__ volatile("" : : "r"(held.of[KEYS]), "r"(key), "r"(value));
}

void map_remove(Map *map, const void *key) {
    enum { SPARSE = 16 };
    const uint64_t *slot =
        map_accepts(map, KEYS, key) ? map_find(map, key, map_hash(map, key)) : NULL;
    if (!slot) return;
    map->mutations++;
    remove_entry(map, slot);
    if (UNLIKELY(map->count < map->capacity / SPARSE) && map->capacity > SPARSE * LEAST_CAPACITY)
        make_room(map);
}

FAST_PATH void drop_entries(const Map *map) {
    const Policy *keys = map->policies[KEYS], *values = map->policies[VALUES];
    if (collecting && !policy_needs_finalizing(keys) && !policy_needs_finalizing(values)) return;
    for (size_t i = map->first; i < map->end; i++) {
        if (map->columns[KEYS][i] == HOLE) continue;
        word_drop(keys, map->columns[KEYS][i]);
        if (map->has_values) word_drop(values, map->columns[VALUES][i]);
    }
    memory_drop(map->slots);
}

void map_clear(Map *map) {
    Map old = *map;
    *map = (Map){.policies = {old.policies[KEYS], old.policies[VALUES]},
                 .mutations = old.mutations + 1,
                 .has_values = old.has_values};
    drop_entries(&old);
}

void map_destroy(Map *map) {
    drop_entries(map);
    for (Column column = KEYS; column <= VALUES; column++)
        if (map->policies[column]) release(policy_object(map->policies[column]));
}

static void finalize(id owner) { map_clear(FIELDS(Map, owner)); }

void map_adopt_policies(id owner, const Policy *keys, const Policy *values) {
    Map *map = FIELDS(Map, owner);
    map_clear(map);
    map_destroy(map);
    map->policies[KEYS] = policy_for_container(keys, owner, finalize);
    map->policies[VALUES] = policy_for_container(values, owner, finalize);
}

void map_copy(Map *map, Map *other) {
    map->has_values = other->has_values;
    if (other->policies[KEYS] || other->policies[VALUES]) {
        for (Column column = KEYS; column <= VALUES; column++)
            retain(policy_object(other->policies[column]));
        map_adopt_policies(owner_of(map), other->policies[KEYS], other->policies[VALUES]);
        map_reserve(map, other->count);
        FOR_EACH_PAIR(pair, owner_of(other)) map_put(map, pair.of[KEYS], pair.of[VALUES], PUT_ADDS);
    } else if (other->count) {
        refill(map, other, other->count);
        for (Column column = KEYS; !collecting && column <= map->has_values; column++)
            for (size_t i = 0; i < map->count; i++) retain(map->columns[column][i]);
    }
}
