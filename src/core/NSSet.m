#include "core/arrays.h"
#include "core/describing.h"
#include "core/enumerators.h"
#include "core/tables.h"

static Cluster sets;

@interface AutumnSet : NSSet {
    Map fields;
}
@end

@interface AutumnMutableSet : NSMutableSet {
    Map fields;
}
@end

FAST_PATH Map *own_map(NSSet *self, const char *where) {
    check_concrete(&sets, self, where);
    return FIELDS(Map, self);
}

// The set itself if it has a Map, and otherwise an autoreleased copy that has.
FAST_PATH id table_of(NSSet *set) {
    return cluster_has(&sets, set) ? set : [NSSet setWithArray:[[set objectEnumerator] allObjects]];
}

static NSSet *with_more(NSSet *self, id<NSFastEnumeration> more) {
    id set = autorelease(table_create_copy(table_of(self), sets.concrete));
    for (id object in more) map_put(FIELDS(Map, set), object, NULL, PUT_ADDS);
    return set;
}

// It takes over `self`.
static id fill(NSSet *self, const id *objects, size_t count, const char *where) {
    RELEASED_AT_END id set = self;
    check_objects(objects, count, where);
    bool is_ours = cluster_has(&sets, self);
    if (is_ours) map_reserve(FIELDS(Map, self), count);
    for (size_t i = 0; i < count; i++)
        is_ours ? map_put(FIELDS(Map, self), objects[i], NULL, PUT_ADDS)
                : [set addObject:objects[i]];
    return retain(set);
}

@implementation NSSet

+ (void)load {
    sets.abstract = self;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return cluster_create(&sets, self);
}

+ (instancetype)set {
    return autorelease([self new]);
}

+ (instancetype)setWithObject:(id)object {
    return [self setWithObjects:&object count:1];
}

+ (instancetype)setWithObjects:(id)first, ... {
    OBJECTS_FROM_ARGUMENTS(objects, first);
    return [self setWithObjects:(id *)objects.items count:objects.count];
}

+ (instancetype)setWithObjects:(const id[])objects count:(NSUInteger)count {
    return autorelease([[self alloc] initWithObjects:objects count:count]);
}

+ (instancetype)setWithArray:(NSArray *)array {
    return autorelease([[self alloc] initWithArray:array]);
}

+ (instancetype)setWithSet:(NSSet *)set {
    return autorelease([[self alloc] initWithSet:set]);
}

- (instancetype)initWithObjects:(id)first, ... {
    OBJECTS_FROM_ARGUMENTS(objects, first);
    return [self initWithObjects:(id *)objects.items count:objects.count];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    if (*(Class *)self != sets.concrete) raise_abstract(self, __func__);
    return fill(self, objects, count, __func__);
}

- (instancetype)initWithArray:(NSArray *)array {
    Items objects = items_of(array);
    return [self initWithObjects:objects.items count:objects.count];
}

- (instancetype)initWithSet:(NSSet *)set {
    if (!cluster_has(&sets, self)) return [self initWithArray:[set allObjects]];
    map_copy(FIELDS(Map, self), FIELDS(Map, table_of(set)));
    return self;
}

- (NSUInteger)count {
    return own_map(self, __func__)->count;
}

- (id)member:(id)object {
    return map_get(own_map(self, __func__), object);
}

- (BOOL)containsObject:(id)object {
    return (cluster_has(&sets, self) ? map_get(FIELDS(Map, self), object) : [self member:object]) !=
           nil;
}

- (NSEnumerator *)objectEnumerator {
    own_map(self, __func__);
    return map_enumerator(self, KEYS);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    if (cluster_has(&sets, self)) return table_enumerate(self, state, buffer, capacity);
    return enumerate_through(state->state ? nil : [self objectEnumerator], state, buffer, capacity);
}

- (NSArray *)allObjects {
    return table_items(table_of(self), KEYS, __func__);
}

- (id)anyObject {
    return cluster_has(&sets, self) ? table_any_key(self) : [[self objectEnumerator] nextObject];
}

- (BOOL)isEqualToSet:(NSSet *)other {
    return other && tables_are_equal(table_of(self), table_of(other));
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:sets.abstract] && [self isEqualToSet:other];
}

- (NSUInteger)hash {
    return table_hash(table_of(self));
}

- (BOOL)isSubsetOfSet:(NSSet *)other {
    return table_is_within(table_of(self), table_of(other));
}

- (BOOL)intersectsSet:(NSSet *)other {
    bool is_smaller = [self count] < [other count];
    return tables_intersect(table_of(is_smaller ? self : other),
                            table_of(is_smaller ? other : self));
}

- (NSSet *)setByAddingObject:(id)object {
    check_given(object, "the object", __func__);
    return with_more(self, @[ object ]);
}

- (NSSet *)setByAddingObjectsFromArray:(NSArray *)more {
    return with_more(self, more);
}

- (NSSet *)setByAddingObjectsFromSet:(NSSet *)more {
    return with_more(self, more);
}

- (NSSet *)objectsPassingTest:(BOOL(NS_NOESCAPE ^)(id, BOOL *))test {
    check_given(test, "the block", __func__);
    id passed = [NSSet set];
    [self enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
        if (test(object, stop)) map_put(FIELDS(Map, passed), object, NULL, PUT_ADDS);
    }];
    return passed;
}

- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(id, BOOL *))block {
    check_given(block, "the block", __func__);
    BOOL stop = NO;
    for (id object in self) {
        block(object, &stop);
        if (stop) break;
    }
}

- (void)makeObjectsPerformSelector:(SEL)selector {
    [[self allObjects] makeObjectsPerformSelector:selector];
}

- (id)copyWithZone:(NSZone *)zone {
    return *(Class *)self == sets.concrete ? retain(self)
                                           : table_create_copy(table_of(self), sets.concrete);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return table_create_copy(table_of(self), sets.concrete_mutable);
}

- (NSString *)description {
    return container_description(self);
}

@end

static void keep(NSMutableSet *self, NSSet *other, bool keeps_shared) {
    if (cluster_has_mutable(&sets, self)) return table_keep(self, table_of(other), keeps_shared);
    RELEASED_AT_END NSSet *held = [other copy];
    for (id object in [self allObjects])
        if ([held containsObject:object] != keeps_shared) [self removeObject:object];
}

@implementation NSMutableSet

+ (void)load {
    sets.abstract_mutable = self;
}

+ (instancetype)setWithCapacity:(NSUInteger)capacity {
    return autorelease(cluster_init(&sets, [self alloc], capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if (!cluster_has_mutable(&sets, self)) return self;
    map_reserve(FIELDS(Map, self), sensible_capacity(capacity));
    return self;
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
    return fill(cluster_init(&sets, self, count), objects, count, __func__);
}

- (void)addObject:(id)object {
    check_given(object, "object", __func__);
    map_put(own_map(self, __func__), object, NULL, PUT_ADDS);
}

- (void)removeObject:(id)object {
    check_given(object, "object", __func__);
    map_remove(own_map(self, __func__), object);
}

- (void)addObjectsFromArray:(NSArray *)more {
    for (id object in more) [self addObject:object];
}

- (void)unionSet:(NSSet *)other {
    if (cluster_has_mutable(&sets, self)) return table_put_all(self, table_of(other), PUT_ADDS);
    [self addObjectsFromArray:[other allObjects]];
}

- (void)minusSet:(NSSet *)other {
    keep(self, other, false);
}

- (void)intersectSet:(NSSet *)other {
    keep(self, other, true);
}

- (void)setSet:(NSSet *)set {
    RELEASED_AT_END NSSet *held = [set copy];
    [self removeAllObjects];
    [self unionSet:held];
}

- (void)removeAllObjects {
    keep(self, self, false);
}

@end

@implementation AutumnSet

+ (void)load {
    sets.concrete = self;
}

- (void)dealloc {
    table_dispose(self);
}

@end

@implementation AutumnMutableSet

+ (void)load {
    sets.concrete_mutable = self;
}

- (void)dealloc {
    table_dispose(self);
}

@end
