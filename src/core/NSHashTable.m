#include "core/describing.h"
#include "core/enumerators.h"
#include "core/tables.h"

static id table_of(NSHashTable *table) { return table ?: autorelease([NSHashTable new]); }

FAST_PATH void put(NSHashTable *table, const void *item, PutOptions options) {
    if (map_accepts(FIELDS(Map, table), KEYS, item))
        map_put(FIELDS(Map, table), item, NULL, options);
}

@implementation NSHashTable {
    Map fields;
}

+ (NSHashTable *)weakObjectsHashTable {
    return [self hashTableWithOptions:NSPointerFunctionsWeakMemory];
}

+ (NSHashTable *)hashTableWithOptions:(NSPointerFunctionsOptions)options {
    return autorelease([[self alloc] initWithOptions:options capacity:0]);
}

- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options capacity:(NSUInteger)capacity {
    RELEASED_AT_END id table = self;
    map_adopt_policies(self, policy_create(options, __func__), NULL);
    map_reserve(&fields, sensible_capacity(capacity));
    return retain(table);
}

- (instancetype)initWithPointerFunctions:(NSPointerFunctions *)functions
                                capacity:(NSUInteger)capacity {
    RELEASED_AT_END id table = self;
    map_adopt_policies(self, policy_create_copy(functions, __func__), NULL);
    map_reserve(&fields, sensible_capacity(capacity));
    return retain(table);
}

- (NSPointerFunctions *)pointerFunctions {
    return policy_functions(fields.policies[KEYS]);
}

- (NSUInteger)count {
    return map_count(&fields);
}

- (NSArray *)allObjects {
    return table_items(self, KEYS, __func__);
}

- (NSSet *)setRepresentation {
    return [NSSet setWithArray:[self allObjects]];
}

- (id)anyObject {
    return table_any_key(self);
}

- (id)member:(id)object {
    return map_get(&fields, object);
}

- (BOOL)containsObject:(id)object {
    return map_accepts(&fields, KEYS, object) &&
           map_find(&fields, object, map_hash(&fields, object));
}

- (NSEnumerator *)objectEnumerator {
    return map_enumerator(self, KEYS);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return table_enumerate(self, state, buffer, capacity);
}

- (void)addObject:(id)object {
    put(self, object, PUT_ADDS);
}

- (void)removeObject:(id)object {
    map_remove(FIELDS(Map, self), object);
}

- (void)removeAllObjects {
    map_clear(&fields);
}

- (BOOL)isEqualToHashTable:(NSHashTable *)other {
    return other && tables_are_equal(self, other);
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:[NSHashTable class]] && tables_are_equal(self, other);
}

- (NSUInteger)hash {
    return table_hash(self);
}

- (BOOL)isSubsetOfHashTable:(NSHashTable *)other {
    return table_is_within(self, table_of(other));
}

- (BOOL)intersectsHashTable:(NSHashTable *)other {
    return tables_intersect(self, table_of(other));
}

- (void)unionHashTable:(NSHashTable *)other {
    table_put_all(self, table_of(other), PUT_ADDS);
}

- (void)minusHashTable:(NSHashTable *)other {
    table_keep(self, table_of(other), false);
}

- (void)intersectHashTable:(NSHashTable *)other {
    table_keep(self, table_of(other), true);
}

- (id)copyWithZone:(NSZone *)zone {
    return table_create_copy(self, [NSHashTable class]);
}

- (NSString *)description {
    return table_description(self);
}

- (void)dealloc {
    table_dispose(self);
}

@end

void *NSHashGet(NSHashTable *table, const void *item) {
    check_given(table, "the table", __func__);
    return map_get(FIELDS(Map, table), item);
}

void NSHashInsert(NSHashTable *table, const void *item) {
    check_given(table, "the table", __func__);
    if (!map_accepts(FIELDS(Map, table), KEYS, item)) check_given(item, "the item", __func__);
    put(table, item, PUT_ADDS | PUT_REPLACES);
}

void NSHashRemove(NSHashTable *table, const void *item) {
    check_given(table, "the table", __func__);
    map_remove(FIELDS(Map, table), item);
}
