#include "core/arrays.h"
#include "core/equality.h"

@interface AutumnMutableArray : NSMutableArray {
    Vector fields;
}
@end

FAST_PATH Vector *own_vector(NSMutableArray *self, const char *where) {
    check_concrete(&arrays, self, where);
    return FIELDS(Vector, self);
}

static void replace(NSMutableArray *self, NSRange range, NSArray *source, const char *where) {
    check_range(range, [self count], where);
    RELEASED_AT_END NSArray *copy = source == self ? [source copy] : nil;
    array_replace(self, range, items_of(copy ?: source));
}

// The array changes once, and only if no test raises.
static void remove_where(NSMutableArray *self, bool(NS_NOESCAPE ^ is_unwanted)(id)) {
    NSArray *all = self;
    size_t first = 0, count = [self count];
    for (id object in all) {
        if (is_unwanted(object)) break;
        first++;
    }
    if (first >= count) return;
    OBJECTS(kept);
    for (size_t i = first + 1; i < count; i++) {
        id object = [self objectAtIndex:i];
        if (!is_unwanted(object)) vector_add(&kept, retain(object));
    }
    if ([self count] != count) raise_mutation(self);
    array_replace(self, (NSRange){first, count - first}, items_in(&kept));
}

@implementation NSMutableArray

+ (void)load {
    arrays.abstract_mutable = self;
}

+ (instancetype)arrayWithCapacity:(NSUInteger)capacity {
    return autorelease(cluster_init(&arrays, [self alloc], capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if (!cluster_has_mutable(&arrays, self)) return self;
    vector_reserve(FIELDS(Vector, self), sensible_capacity(capacity));
    return self;
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    RELEASED_AT_END NSMutableArray *array = cluster_init(&arrays, self, count);
    check_objects(objects, count, __func__);
    array_replace(array, (NSRange){0, 0}, (Items){(id *)objects, count});
    return retain(array);
}

- (void)addObject:(id)object {
    check_given(object, "object", __func__);
    if (!cluster_has_mutable(&arrays, self)) return [self insertObject:object atIndex:[self count]];
    vector_add(FIELDS(Vector, self), object);
    retain(object);
}

- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    Vector *vector = own_vector(self, __func__);
    check_given(object, "object", __func__);
    if (index > vector->count) raise_bad_index(index, vector->count, __func__);
    *vector_splice(vector, index, 0, 1) = object;
    retain(object);
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    Vector *vector = own_vector(self, __func__);
    check_given(object, "object", __func__);
    check_index(index, vector->count, __func__);
    id old = vector->items[index];
    vector->mutations++;
    vector->items[index] = retain(object);
    release(old);
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    Vector *vector = own_vector(self, __func__);
    check_index(index, vector->count, __func__);
    release(vector_remove(vector, index));
}

- (void)removeLastObject {
    Vector *vector = cluster_has_mutable(&arrays, self) ? FIELDS(Vector, self) : NULL;
    size_t count = vector ? vector->count : [self count];
    if (count)
        vector ? release(vector_remove(vector, count - 1)) : [self removeObjectAtIndex:count - 1];
}

- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index {
    index == [self count] ? [self addObject:object]
                          : [self replaceObjectAtIndex:index withObject:object];
}

- (void)addObjectsFromArray:(NSArray *)more {
    replace(self, (NSRange){[self count], 0}, more, __func__);
}

- (void)setArray:(NSArray *)array {
    replace(self, (NSRange){0, [self count]}, array, __func__);
}

- (void)replaceObjectsInRange:(NSRange)range withObjectsFromArray:(NSArray *)array {
    replace(self, range, array, __func__);
}

- (void)removeObjectsInRange:(NSRange)range {
    replace(self, range, nil, __func__);
}

- (void)removeAllObjects {
    replace(self, (NSRange){0, [self count]}, nil, __func__);
}

- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second {
    id one = [self objectAtIndex:first], other = [self objectAtIndex:second];
    if (cluster_has_mutable(&arrays, self)) {
        Vector *vector = FIELDS(Vector, self);
        vector->mutations++;
        vector->items[first] = other, vector->items[second] = one;
        return;
    }
    RELEASED_AT_END id held = retain(one);
    [self replaceObjectAtIndex:first withObject:other];
    [self replaceObjectAtIndex:second withObject:held];
}

- (void)removeObject:(id)unwanted {
    remove_where(self, ^(id object) {
        return objects_are_equal(unwanted, object);
    });
}

- (void)removeObjectIdenticalTo:(id)unwanted {
    remove_where(self, ^bool(id object) {
        return object == unwanted;
    });
}

- (void)removeObjectsInArray:(NSArray *)unwanted {
    RELEASED_AT_END NSSet *set = [[NSSet alloc] initWithArray:unwanted];
    remove_where(self, ^bool(id object) {
        return [set containsObject:object];
    });
}

@end

@implementation AutumnMutableArray

+ (void)load {
    arrays.concrete_mutable = self;
}

- (void)dealloc {
    objects_drop(FIELDS(Vector, self));
    object_dispose(self);
}

@end
