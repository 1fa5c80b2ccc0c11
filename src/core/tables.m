#include "core/tables.h"

#include "core/arrays.h"

// Strong keys are handed out where they lie, up to the next hole.
NSUInteger table_enumerate(id table, NSFastEnumerationState *state, id *buffer,
                           NSUInteger capacity) {
    Map *map = FIELDS(Map, table);
    size_t position = greater(state->state, map->first), count = 0;
    state->mutationsPtr = &map->mutations;
    state->itemsPtr = buffer;
    if (map_is_weak(map)) {
        for (Pair pair; count < capacity && map_next(map, &position, &pair);)
            buffer[count++] = pair.of[KEYS];
    } else if (position < map->end) {
        void **keys = map->columns[KEYS];
        while (keys[position] == HOLE) position++;
        state->itemsPtr = (id *)keys + position;
        if (map->count == map->end - map->first) count = map->end - position;
        while (position + count < map->end && keys[position + count] != HOLE) count++;
        position += count;
    }
    state->state = position < map->end ? position : ULONG_MAX;
    return count;
}

NSArray *table_items(id table, Column column, const char *where) {
    Map *map = FIELDS(Map, table);
    policy_check_objects(map->policies[column], where);
    if (!map_is_weak(map) && map->count == map->end - map->first)
        return autorelease(
            array_create((Items){(id *)map->columns[column] + map->first, map->count}));
    OBJECTS(objects);
    vector_reserve(&objects, map->count);
    FOR_EACH_PAIR(pair, table) vector_add(&objects, retain(pair.of[column]));
    return autorelease(array_create_built(&objects));
}

// Dead entries at the front are swept once passing them has cost as much as a sweep does.
id table_any_key(id table) {
    Map *map = FIELDS(Map, table);
    Pair pair;
    size_t after = 0;
    bool is_found = map_next(map, &after, &pair);
    if (map_is_weak(map) && (!is_found || (map->passed += after - 1 - map->first) > map->count)) {
        map->passed = 0;
        map_count(map);
    }
    return is_found ? pair.of[KEYS] : nil;
}

bool table_is_within(id table, id other) {
    NESTED;
    const Map *map = FIELDS(Map, table);
    FOR_EACH_PAIR(pair, table) {
        Pair found;
        if (!map_get_pair(FIELDS(Map, other), pair.of[KEYS], &found)) return false;
        if (map->has_values &&
            !policy_equal(map->policies[VALUES], pair.of[VALUES], found.of[VALUES]))
            return false;
    }
    return true;
}

bool tables_are_equal(id table, id other) {
    return table == other || (map_count(FIELDS(Map, table)) == map_count(FIELDS(Map, other)) &&
                              table_is_within(table, other));
}

bool tables_intersect(id table, id other) {
    Pair found;
    FOR_EACH_PAIR(pair, table) {
        if (map_get_pair(FIELDS(Map, other), pair.of[KEYS], &found)) return true;
    }
    return false;
}

static NSUInteger hash_entries(id table) {
    const Map *map = FIELDS(Map, table);
    NSUInteger sum = salted(0, map->has_values ? SALT_DICTIONARY : SALT_SET);
    FOR_EACH_PAIR(pair, table) {
        NSUInteger value =
            map->has_values ? policy_hash(map->policies[VALUES], pair.of[VALUES]) : 0;
        sum += hash_mix(hash_mix(policy_hash(map->policies[KEYS], pair.of[KEYS])) ^ value);
    }
    return sum;
}

NSUInteger table_hash(id table) { return container_hash(table, hash_entries); }

void table_put_all(id table, id other, PutOptions options) {
    if (table == other) return;
    RELEASED_AT_END id held = retain(other); // The table may be all that holds it.
    FOR_EACH_PAIR(pair, other) map_put(FIELDS(Map, table), pair.of[KEYS], pair.of[VALUES], options);
}

// The keys are chosen first, since removing one may move the others.
void table_keep(id table, id other, bool keeps_shared) {
    Map *map = FIELDS(Map, table);
    if (table == other) return keeps_shared ? (void)0 : map_clear(map);
    RELEASED_AT_END id held = retain(other);
    if (!keeps_shared) {
        FOR_EACH_PAIR(pair, other) map_remove(map, pair.of[KEYS]);
        return;
    }
    AT_SCOPE_END(vector_drop) Vector unwanted = {0};
    Pair found;
    FOR_EACH_PAIR(pair, table) {
        if (map_get_pair(FIELDS(Map, other), pair.of[KEYS], &found)) continue;
        bool is_object = policy_holds_objects(map->policies[KEYS]);
        vector_add(&unwanted, is_object ? autorelease(retain(pair.of[KEYS])) : pair.of[KEYS]);
    }
    for (size_t i = 0; i < unwanted.count; i++) map_remove(map, unwanted.items[i]);
}

id table_create_copy(id table, Class cls) {
    RELEASED_AT_END id copy = class_createInstance(cls, 0);
    map_copy(FIELDS(Map, copy), FIELDS(Map, table));
    return retain(copy);
}
