#include "core/describing.h"
#include "core/enumerators.h"
#include "core/tables.h"

FAST_PATH void put(Map *map, const void *key, const void *value) {
    if (map_accepts(map, KEYS, key) && map_accepts(map, VALUES, value))
        map_put(map, key, value, PUT_ADDS | PUT_REPLACES);
}

static void release_policy(const Policy *const *policy) { release(policy_object(*policy)); }

@implementation NSMapTable {
    Map fields;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    NSMapTable *table = class_createInstance(self, 0);
    table->fields.has_values = true;
    return table;
}

+ (NSMapTable *)strongToStrongObjectsMapTable {
    return [self mapTableWithKeyOptions:NSMapTableStrongMemory valueOptions:NSMapTableStrongMemory];
}

+ (NSMapTable *)strongToWeakObjectsMapTable {
    return [self mapTableWithKeyOptions:NSMapTableStrongMemory valueOptions:NSMapTableWeakMemory];
}

+ (NSMapTable *)weakToStrongObjectsMapTable {
    return [self mapTableWithKeyOptions:NSMapTableWeakMemory valueOptions:NSMapTableStrongMemory];
}

+ (NSMapTable *)weakToWeakObjectsMapTable {
    return [self mapTableWithKeyOptions:NSMapTableWeakMemory valueOptions:NSMapTableWeakMemory];
}

+ (NSMapTable *)mapTableWithKeyOptions:(NSPointerFunctionsOptions)keyOptions
                          valueOptions:(NSPointerFunctionsOptions)valueOptions {
    return autorelease([[self alloc] initWithKeyOptions:keyOptions
                                           valueOptions:valueOptions
                                               capacity:0]);
}

- (instancetype)initWithKeyOptions:(NSPointerFunctionsOptions)keyOptions
                      valueOptions:(NSPointerFunctionsOptions)valueOptions
                          capacity:(NSUInteger)capacity {
    RELEASED_AT_END id table = self;
    AT_SCOPE_END(release_policy) const Policy *keys = policy_create(keyOptions, __func__);
    map_adopt_policies(self, keys, policy_create(valueOptions, __func__));
    keys = NULL;
    map_reserve(&fields, sensible_capacity(capacity));
    return retain(table);
}

- (instancetype)initWithKeyPointerFunctions:(NSPointerFunctions *)keyFunctions
                      valuePointerFunctions:(NSPointerFunctions *)valueFunctions
                                   capacity:(NSUInteger)capacity {
    RELEASED_AT_END id table = self;
    AT_SCOPE_END(release_policy) const Policy *keys = policy_create_copy(keyFunctions, __func__);
    map_adopt_policies(self, keys, policy_create_copy(valueFunctions, __func__));
    keys = NULL;
    map_reserve(&fields, sensible_capacity(capacity));
    return retain(table);
}

- (NSPointerFunctions *)keyPointerFunctions {
    return policy_functions(fields.policies[KEYS]);
}

- (NSPointerFunctions *)valuePointerFunctions {
    return policy_functions(fields.policies[VALUES]);
}

- (NSUInteger)count {
    return map_count(&fields);
}

- (id)objectForKey:(id)key {
    return map_get(FIELDS(Map, self), key);
}

- (void)setObject:(id)object forKey:(id)key {
    put(FIELDS(Map, self), key, object);
}

- (void)removeObjectForKey:(id)key {
    map_remove(FIELDS(Map, self), key);
}

- (void)removeAllObjects {
    map_clear(&fields);
}

- (NSEnumerator *)keyEnumerator {
    return map_enumerator(self, KEYS);
}

- (NSEnumerator *)objectEnumerator {
    return map_enumerator(self, VALUES);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return table_enumerate(self, state, buffer, capacity);
}

- (NSDictionary *)dictionaryRepresentation {
    for (Column column = KEYS; column <= VALUES; column++)
        policy_check_objects(fields.policies[column], __func__);
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    table_put_all(dictionary, self, PUT_ADDS | PUT_COPIES_KEY);
    return dictionary;
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:[NSMapTable class]] && tables_are_equal(self, other);
}

- (NSUInteger)hash {
    return table_hash(self);
}

- (id)copyWithZone:(NSZone *)zone {
    return table_create_copy(self, [NSMapTable class]);
}

- (NSString *)description {
    return table_description(self);
}

- (void)dealloc {
    table_dispose(self);
}

@end

FAST_PATH Map *map_of(NSMapTable *table, const char *where) {
    check_given(table, "the table", where);
    return FIELDS(Map, table);
}

void *NSMapGet(NSMapTable *table, const void *key) { return map_get(map_of(table, __func__), key); }

BOOL NSMapMember(NSMapTable *table, const void *key, void **storedKey, void **value) {
    Map *map = map_of(table, __func__);
    Pair pair;
    if (!map_accepts(map, KEYS, key) || !map_get_pair(map, key, &pair)) return NO;
    if (storedKey) *storedKey = pair.of[KEYS];
    if (value) *value = pair.of[VALUES];
    return YES;
}

void NSMapInsert(NSMapTable *table, const void *key, const void *value) {
    Map *map = map_of(table, __func__);
    if (!map_accepts(map, KEYS, key)) check_given(key, "the key", __func__);
    map_accepts(map, VALUES, value) ? put(map, key, value) : map_remove(map, key);
}

void NSMapRemove(NSMapTable *table, const void *key) { map_remove(map_of(table, __func__), key); }
