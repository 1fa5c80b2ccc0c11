// How arrays are stored. An immutable one has only the first two fields of a Vector.
#pragma once

#include "core/vector.h"

typedef struct {
    id *items;
    size_t count;
} Items;

INTERNAL Cluster arrays;

// Of an autoreleased copy, or none for nil.
Items items_of_other(NSArray *array);

// Valid until the array changes, so no user code may run meanwhile.
FAST_PATH Items items_of(NSArray *array) {
    return cluster_has(&arrays, array) ? *FIELDS(Items, array) : items_of_other(array);
}

FAST_PATH void objects_retain(Items objects) {
    for (size_t i = 0; !collecting && i < objects.count; i++) retain(objects.items[i]);
}

FAST_PATH void objects_release(Items objects) {
    for (size_t i = 0; !collecting && i < objects.count; i++) release(objects.items[i]);
}

FAST_PATH Items items_in(const Vector *vector) {
    return (Items){(id *)vector->items, vector->count};
}

// For a vector that owns its objects.
void objects_drop(const Vector *vector);
#define OBJECTS(name) AT_SCOPE_END(objects_drop) Vector name = {0}

void check_objects(const id *objects, size_t count, const char *where);

NSArray *array_create(Items objects);
// It takes over the objects, and leaves the vector empty.
NSArray *array_create_built(Vector *objects);
// `first` and the arguments up to a nil.
void objects_add_arguments(Vector *objects, id first, va_list arguments);
#define OBJECTS_FROM_ARGUMENTS(name, first)                                                        \
    OBJECTS(name);                                                                                 \
    va_list arguments;                                                                             \
    va_start(arguments, first);                                                                    \
    objects_add_arguments(&(name), first, arguments);                                              \
    va_end(arguments)

// The objects are not the array's own items.
void array_replace(NSMutableArray *array, NSRange range, Items objects);

// For fast enumeration of what cannot change.
INTERNAL unsigned long never_mutated;
