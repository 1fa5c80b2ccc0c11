// What the containers that are built on a Map have in common. Each argument is such a container.
#pragma once

#include "core/map.h"

// The keys, for -countByEnumeratingWithState:objects:count:.
NSUInteger table_enumerate(id table, NSFastEnumerationState *state, id *buffer,
                           NSUInteger capacity);
// Autoreleased.
NSArray *table_items(id table, Column column, const char *where);
id table_any_key(id table);

// Whether the other has each key, and with an equal value if there are values.
bool table_is_within(id table, id other);
bool tables_are_equal(id table, id other);
bool tables_intersect(id table, id other);
NSUInteger table_hash(id table);

void table_put_all(id table, id other, PutOptions options);
// Keeps only the keys that the other has, or only those that it lacks.
void table_keep(id table, id other, bool keeps_shared);

id table_create_copy(id table, Class cls);

FAST_PATH void table_dispose(id table) {
    map_destroy(FIELDS(Map, table));
    object_dispose(table);
}
