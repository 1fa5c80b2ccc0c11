#include "core/arrays.h"

Cluster arrays;
unsigned long never_mutated;

void objects_drop(const Vector *vector) {
    objects_release(items_in(vector));
    vector_drop(vector);
}

void check_objects(const id *objects, size_t count, const char *where) {
    if (count) check_given(objects, "the list of objects", where);
    for (size_t i = 0; i < count; i++)
        if (UNLIKELY(!objects[i]))
            raise_error(NSInvalidArgumentException, where,
                        "attempt to insert nil object from objects[%zu]", i);
}

void objects_add_arguments(Vector *objects, id first, va_list arguments) {
    for (id object = first; object; object = va_arg(arguments, id))
        vector_add(objects, retain(object));
}

static NSArray *create_unretained(Items objects) {
    size_t size = objects.count * sizeof(id);
    id *buffer = size > MOST_INLINE_BYTES ? memory_take(objects.count, sizeof(id), POINTERS) : NULL;
    NSArray *array = class_createInstance(arrays.concrete, buffer ? 0 : size);
    Items *fields = FIELDS(Items, array);
    *fields = (Items){buffer ?: (id *)(fields + 1), objects.count};
    if (size) memcpy(fields->items, objects.items, size);
    return array;
}

NSArray *array_create(Items objects) {
    NSArray *array = create_unretained(objects);
    objects_retain(objects);
    return array;
}

NSArray *array_create_built(Vector *objects) {
    if (objects->count * sizeof(id) <= MOST_INLINE_BYTES || objects->items != objects->storage) {
        NSArray *array = create_unretained(items_in(objects));
        objects->count = 0;
        return array;
    }
    NSArray *array = class_createInstance(arrays.concrete, 0);
    *FIELDS(Items, array) = items_in(objects);
    vector_detach(objects);
    return array;
}

Items items_of_other(NSArray *array) {
    if (!array) return (Items){NULL, 0};
    OBJECTS(objects);
    for (size_t i = 0, count = [array count]; i < count; i++)
        vector_add(&objects, retain([array objectAtIndex:i]));
    return *FIELDS(Items, autorelease(array_create_built(&objects)));
}

// A release may run code that uses the array, so it comes when the array is whole again.
static void replace_own(Vector *vector, NSRange range, Items objects) {
    OBJECTS(removed);
    if (range.length == vector->count && range.length > objects.count) {
        removed = vector_detach(vector);
        range.length = 0;
    }
    size_t owed = collecting ? 0 : range.length;
    if (owed) {
        vector_reserve(&removed, owed);
        memcpy(removed.items, vector->items + range.location, owed * sizeof(id));
    }
    void **gap = vector_splice(vector, range.location, range.length, objects.count);
    removed.count += owed;
    if (objects.count) memcpy(gap, objects.items, objects.count * sizeof(id));
    objects_retain(objects);
}

void array_replace(NSMutableArray *array, NSRange range, Items objects) {
    if (cluster_has_mutable(&arrays, array))
        return replace_own(FIELDS(Vector, array), range, objects);
    RELEASED_AT_END NSArray *held = array_create(objects);
    for (size_t i = range.length; i--;) [array removeObjectAtIndex:range.location + i];
    for (size_t i = 0; i < objects.count; i++)
        [array insertObject:[held objectAtIndex:i] atIndex:range.location + i];
}
