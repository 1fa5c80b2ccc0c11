#include "core/arrays.h"
#include "core/describing.h"
#include "core/enumerators.h"
#include "core/equality.h"

@interface AutumnArray : NSArray {
    Items fields;
}
@end

FAST_PATH id object_at(NSArray *self, size_t index, const char *where) {
    check_concrete(&arrays, self, where);
    Items own = *FIELDS(Items, self);
    check_index(index, own.count, where);
    __builtin_assume(own.items != NULL);
    return own.items[index];
}

static id made(Class cls, Items objects) {
    return autorelease(cls == arrays.abstract ? array_create(objects)
                                              : [[cls alloc] initWithObjects:objects.items
                                                                       count:objects.count]);
}

// For a loop that runs user code, and so has to notice a change.
typedef struct {
    NSArray *array;
    size_t count;
    const id *items; // NULL for a user's class.
    const unsigned long *mutations;
    unsigned long mutations_at_start;
} Walk;

FAST_PATH Walk walk_start(NSArray *array) {
    if (!cluster_has(&arrays, array)) return (Walk){array, [array count], NULL, &never_mutated, 0};
    const unsigned long *mutations =
        cluster_has_mutable(&arrays, array) ? &FIELDS(Vector, array)->mutations : &never_mutated;
    Items own = *FIELDS(Items, array);
    return (Walk){array, own.count, own.items, mutations, *mutations};
}

FAST_PATH id walk_to(const Walk *walk, size_t index) {
    if (UNLIKELY(*walk->mutations != walk->mutations_at_start)) raise_mutation(walk->array);
    return LIKELY(walk->items) ? walk->items[index] : [walk->array objectAtIndex:index];
}

FAST_PATH size_t index_of(NSArray *self, id object, NSRange range, bool by_identity) {
    Walk walk = walk_start(self);
    for (size_t i = range.location; object && i < NSMaxRange(range); i++) {
        id each = walk_to(&walk, i);
        if (by_identity ? object == each : objects_are_equal(object, each)) return i;
    }
    return NSNotFound;
}

FAST_PATH void enumerate(NSArray *self, bool is_backward, void (^block)(id, NSUInteger, BOOL *),
                         const char *where) {
    check_given(block, "the block", where);
    Walk walk = walk_start(self);
    BOOL stop = NO;
    for (size_t i = 0; i < walk.count && !stop; i++) {
        size_t index = is_backward ? walk.count - 1 - i : i;
        block(walk_to(&walk, index), index, &stop);
    }
}

static NSUInteger hash_objects(id array) {
    NSUInteger hash = salted(0, SALT_ARRAY);
    for (id object in array) hash = hash_mix(hash_mix(hash) ^ object_hash(object));
    return hash;
}

static NSArray *joined(Items first, Items second) {
    OBJECTS(objects);
    void **gap = vector_splice(&objects, 0, 0, first.count + second.count);
    if (first.count) memcpy(gap, first.items, first.count * sizeof(id));
    if (second.count) memcpy(gap + first.count, second.items, second.count * sizeof(id));
    objects_retain(items_in(&objects));
    return autorelease(array_create_built(&objects));
}

@implementation NSArray

+ (void)load {
    arrays.abstract = self;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return cluster_create(&arrays, self);
}

+ (instancetype)array {
    return autorelease([self new]);
}

+ (instancetype)arrayWithObject:(id)object {
    return [self arrayWithObjects:&object count:1];
}

+ (instancetype)arrayWithObjects:(id)first, ... {
    OBJECTS_FROM_ARGUMENTS(objects, first);
    return made(self, items_in(&objects));
}

+ (instancetype)arrayWithObjects:(const id[])objects count:(NSUInteger)count {
    check_objects(objects, count, __func__);
    return made(self, (Items){(id *)objects, count});
}

+ (instancetype)arrayWithArray:(NSArray *)array {
    return made(self, items_of(array));
}

- (instancetype)initWithObjects:(id)first, ... {
    OBJECTS_FROM_ARGUMENTS(objects, first);
    return [self initWithObjects:(id *)objects.items count:objects.count];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    if (*(Class *)self != arrays.concrete) raise_abstract(self, __func__);
    release(self);
    check_objects(objects, count, __func__);
    return array_create((Items){(id *)objects, count});
}

- (instancetype)initWithArray:(NSArray *)array {
    Items objects = items_of(array);
    return [self initWithObjects:objects.items count:objects.count];
}

- (instancetype)initWithArray:(NSArray *)array copyItems:(BOOL)copies {
    if (!copies) return [self initWithArray:array];
    OBJECTS(objects);
    for (id object in array) vector_add(&objects, [object copyWithZone:NULL]);
    return [self initWithObjects:(id *)objects.items count:objects.count];
}

- (NSUInteger)count {
    check_concrete(&arrays, self, __func__);
    return FIELDS(Items, self)->count;
}

- (id)objectAtIndex:(NSUInteger)index {
    return object_at(self, index, __func__);
}

- (id)objectAtIndexedSubscript:(NSUInteger)index {
    return cluster_has(&arrays, self) ? object_at(self, index, __func__)
                                      : [self objectAtIndex:index];
}

- (id)firstObject {
    Walk walk = walk_start(self);
    return walk.count ? walk_to(&walk, 0) : nil;
}

- (id)lastObject {
    Walk walk = walk_start(self);
    return walk.count ? walk_to(&walk, walk.count - 1) : nil;
}

- (void)getObjects:(id[])buffer range:(NSRange)range {
    Walk walk = walk_start(self);
    check_range(range, walk.count, __func__);
    for (size_t i = 0; i < range.length; i++) buffer[i] = walk_to(&walk, range.location + i);
}

- (BOOL)isEqualToArray:(NSArray *)other {
    if (self == other || !other) return self == other;
    NESTED;
    Walk first = walk_start(self), second = walk_start(other);
    if (first.count != second.count) return NO;
    for (size_t i = 0; i < first.count; i++)
        if (!objects_are_equal(walk_to(&first, i), walk_to(&second, i))) return NO;
    return YES;
}

- (BOOL)isEqual:(id)other {
    return (cluster_has(&arrays, other) || [other isKindOfClass:arrays.abstract]) &&
           [self isEqualToArray:other];
}

- (NSUInteger)hash {
    return container_hash(self, hash_objects);
}

- (BOOL)containsObject:(id)object {
    return [self indexOfObject:object] != NSNotFound;
}

- (NSUInteger)indexOfObject:(id)object {
    return index_of(self, object, (NSRange){0, [self count]}, false);
}

- (NSUInteger)indexOfObject:(id)object inRange:(NSRange)range {
    check_range(range, [self count], __func__);
    return index_of(self, object, range, false);
}

- (NSUInteger)indexOfObjectIdenticalTo:(id)object {
    return index_of(self, object, (NSRange){0, [self count]}, true);
}

- (NSUInteger)indexOfObjectPassingTest:(BOOL(NS_NOESCAPE ^)(id, NSUInteger, BOOL *))test {
    check_given(test, "the block", __func__);
    Walk walk = walk_start(self);
    BOOL stop = NO;
    for (size_t i = 0; i < walk.count && !stop; i++)
        if (test(walk_to(&walk, i), i, &stop)) return i;
    return NSNotFound;
}

- (NSArray *)arrayByAddingObject:(id)object {
    check_given(object, "the object", __func__);
    return joined(items_of(self), (Items){&object, 1});
}

- (NSArray *)arrayByAddingObjectsFromArray:(NSArray *)more {
    return joined(items_of(self), items_of(more));
}

- (NSArray *)subarrayWithRange:(NSRange)range {
    Walk walk = walk_start(self);
    check_range(range, walk.count, __func__);
    if (walk.items)
        return autorelease(array_create((Items){(id *)walk.items + range.location, range.length}));
    OBJECTS(objects);
    for (size_t i = range.location; i < NSMaxRange(range); i++)
        vector_add(&objects, retain(walk_to(&walk, i)));
    return autorelease(array_create_built(&objects));
}

- (NSString *)componentsJoinedByString:(NSString *)separator {
    BUILDER(builder);
    Walk walk = walk_start(self);
    for (size_t i = 0; i < walk.count; i++) {
        if (i && separator) string_append(&builder, text_of(separator));
        string_append_object(&builder, walk_to(&walk, i));
    }
    return autorelease(string_create_built(&builder));
}

- (NSEnumerator *)objectEnumerator {
    return array_enumerator(self, false);
}

- (NSEnumerator *)reverseObjectEnumerator {
    return array_enumerator(self, true);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    Walk walk = walk_start(self);
    size_t start = state->state, count = walk.count - smaller(start, walk.count);
    if (!count) return 0;
    // Nothing tells of a change to a user's class, so no object waits in the buffer.
    if (!walk.items) [self getObjects:buffer range:(NSRange){start, count = smaller(1, capacity)}];
    state->mutationsPtr = (unsigned long *)walk.mutations;
    state->itemsPtr = walk.items ? (id *)walk.items + start : buffer;
    state->state = walk.items ? ULONG_MAX : start + count;
    return count;
}

- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(id, NSUInteger, BOOL *))block {
    enumerate(self, false, block, __func__);
}

- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options
                         usingBlock:(void(NS_NOESCAPE ^)(id, NSUInteger, BOOL *))block {
    enumerate(self, options & NSEnumerationReverse, block, __func__);
}

- (void)makeObjectsPerformSelector:(SEL)selector {
    [self makeObjectsPerformSelector:selector withObject:nil];
}

- (void)makeObjectsPerformSelector:(SEL)selector withObject:(id)argument {
    check_given(selector, "the selector", __func__);
    for (id object in self)
        ((void (*)(id, SEL, id))(void *)objc_msgSend)(object, selector, argument);
}

- (id)copyWithZone:(NSZone *)zone {
    return *(Class *)self == arrays.concrete ? retain(self) : array_create(items_of(self));
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    Items own = items_of(self);
    NSMutableArray *copy = [NSMutableArray new];
    array_replace(copy, (NSRange){0, 0}, own);
    return copy;
}

- (NSString *)description {
    return container_description(self);
}

@end

@implementation AutumnArray

+ (void)load {
    arrays.concrete = self;
}

- (void)dealloc {
    Items *own = FIELDS(Items, self);
    objects_release(*own);
    if (own->count * sizeof(id) > MOST_INLINE_BYTES) free(own->items);
    object_dispose(self);
}

@end
