#include "core/plain/contents.h"

#include "core/arrays.h"
#include "core/map.h"
#include "core/pointer_arrays.h"
#include "core/strings.h"

static autumn_holding holding_of(const Policy *policy) {
    if (!policy || policy->owns_objects) return AUTUMN_HOLDS_STRONGLY;
    return policy->is_weak ? AUTUMN_HOLDS_WEAKLY : AUTUMN_HOLDS_UNKNOWN;
}

static void describe_array(const void *array, autumn_contents *contents) {
    const Items *own = FIELDS(Items, array);
    *contents = (autumn_contents){.columns = {{(void **)own->items, AUTUMN_HOLDS_STRONGLY}},
                                  .count = own->count,
                                  .buffers = {own->items}};
}

static autumn_contents contents_of_vector(const Vector *vector, const Policy *policy) {
    return (autumn_contents){.columns = {{vector->items, holding_of(policy)}},
                             .count = vector->count,
                             .buffers = {vector->storage}};
}

static void describe_mutable_array(const void *array, autumn_contents *contents) {
    *contents = contents_of_vector(FIELDS(Vector, array), NULL);
}

static void describe_pointer_array(const void *array, autumn_contents *contents) {
    const Pointers *own = FIELDS(Pointers, array);
    *contents = contents_of_vector(&own->words, own->policy);
}

static void describe_table(const void *table, autumn_contents *contents) {
    const Map *map = FIELDS(Map, table);
    *contents =
        (autumn_contents){.count = map->end - map->first,
                          .is_hashed = true,
                          .hole = HOLE,
                          .buffers = {map->slots, map->columns[KEYS], map->columns[VALUES]}};
    for (Column column = KEYS; column <= map->has_values && map->columns[column]; column++) {
        contents->columns[column].words = map->columns[column] + map->first;
        contents->columns[column].holding = holding_of(map->policies[column]);
    }
}

static void describe_string(const void *string, autumn_contents *contents) {
    const String *own = FIELDS(String, string);
    *contents = (autumn_contents){.count = own->length,
                                  .units = own->units,
                                  .units_are_wide = own->flags & STRING_IS_WIDE,
                                  .buffers = {own->flags & STRING_OWNS_UNITS ? own->units : NULL}};
}

const autumn_class_description class_descriptions[] = {
    {"AutumnArray", "Array", describe_array},
    {"AutumnMutableArray", "Array", describe_mutable_array},
    {"NSPointerArray", "PointerArray", describe_pointer_array},
    {"AutumnDictionary", "Dictionary", describe_table},
    {"AutumnMutableDictionary", "Dictionary", describe_table},
    {"AutumnSet", "Set", describe_table},
    {"AutumnMutableSet", "Set", describe_table},
    {"NSMapTable", "MapTable", describe_table},
    {"NSHashTable", "HashTable", describe_table},
    {"AutumnString", "String", describe_string},
    {"AutumnMutableString", "String", describe_string},
    {0},
};
