#include "core/arrays.h"
#include "core/describing.h"
#include "core/dictionaries.h"
#include "core/enumerators.h"

Cluster dictionaries;

@interface AutumnDictionary : NSDictionary {
    Map fields;
}
@end

@interface AutumnMutableDictionary : NSMutableDictionary {
    Map fields;
}
@end

static const PutOptions SETS = PUT_ADDS | PUT_REPLACES | PUT_COPIES_KEY;

id dictionary_create(Class concrete) {
    id dictionary = class_createInstance(concrete, 0);
    FIELDS(Map, dictionary)->has_values = true;
    return dictionary;
}

NSDictionary *dictionary_table_slow(NSDictionary *dictionary) {
    id copy = autorelease(dictionary_create(dictionaries.concrete));
    for (id key in [dictionary keyEnumerator])
        map_put(FIELDS(Map, copy), key, [dictionary objectForKey:key], PUT_ADDS);
    return copy;
}

FAST_PATH Map *own_map(NSDictionary *self, const char *where) {
    check_concrete(&dictionaries, self, where);
    return FIELDS(Map, self);
}

// It takes over `self`.
static id fill(NSDictionary *self, const id *objects, const id *keys, size_t count,
               const char *where) {
    RELEASED_AT_END id dictionary = self;
    check_objects(objects, count, where);
    check_objects(keys, count, where);
    bool is_ours = cluster_has(&dictionaries, self);
    if (is_ours) map_reserve(FIELDS(Map, self), count);
    for (size_t i = 0; i < count; i++)
        is_ours ? map_put(FIELDS(Map, self), keys[i], objects[i], SETS)
                : [dictionary setObject:objects[i] forKey:keys[i]];
    return retain(dictionary);
}

static id init_with_alternating(NSDictionary *self, id first, va_list arguments,
                                const char *where) {
    OBJECTS(objects);
    OBJECTS(keys);
    for (id object = first; object; object = va_arg(arguments, id)) {
        vector_add(&objects, retain(object));
        vector_add(&keys, retain(va_arg(arguments, id)));
        if (!keys.items[keys.count - 1]) {
            release(self);
            raise_error(NSInvalidArgumentException, where, "the key of object %zu is nil",
                        keys.count - 1);
        }
    }
    return [self initWithObjects:(id *)objects.items forKeys:(id *)keys.items count:keys.count];
}

@implementation NSDictionary

+ (void)load {
    dictionaries.abstract = self;
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    id dictionary = cluster_create(&dictionaries, self);
    if (cluster_has(&dictionaries, dictionary) || cluster_has_descendant(&dictionaries, dictionary))
        FIELDS(Map, dictionary)->has_values = true;
    return dictionary;
}

+ (instancetype)dictionary {
    return autorelease([self new]);
}

+ (instancetype)dictionaryWithObject:(id)object forKey:(id)key {
    return [self dictionaryWithObjects:&object forKeys:&key count:1];
}

+ (instancetype)dictionaryWithObjects:(const id[])objects
                              forKeys:(const id<NSCopying>[])keys
                                count:(NSUInteger)count {
    return autorelease(
        self == dictionaries.abstract
            ? fill(dictionary_create(dictionaries.concrete), objects, keys, count, __func__)
            : [[self alloc] initWithObjects:objects forKeys:keys count:count]);
}

+ (instancetype)dictionaryWithObjects:(NSArray *)objects forKeys:(NSArray *)keys {
    return autorelease([[self alloc] initWithObjects:objects forKeys:keys]);
}

+ (instancetype)dictionaryWithObjectsAndKeys:(id)first, ... {
    return autorelease(
        WITH_ARGUMENTS(first, init_with_alternating([self alloc], first, arguments, __func__)));
}

+ (instancetype)dictionaryWithDictionary:(NSDictionary *)dictionary {
    return autorelease([[self alloc] initWithDictionary:dictionary]);
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
    if (*(Class *)self != dictionaries.concrete) raise_abstract(self, __func__);
    return fill(self, objects, keys, count, __func__);
}

- (instancetype)initWithObjects:(NSArray *)objects forKeys:(NSArray *)keys {
    Items values = items_of(objects), names = items_of(keys);
    if (values.count == names.count)
        return [self initWithObjects:values.items forKeys:names.items count:names.count];
    release(self);
    raise_error(NSInvalidArgumentException, __func__, "there are %zu objects and %zu keys",
                values.count, names.count);
}

- (instancetype)initWithObjectsAndKeys:(id)first, ... {
    return WITH_ARGUMENTS(first, init_with_alternating(self, first, arguments, __func__));
}

- (instancetype)initWithDictionary:(NSDictionary *)dictionary {
    dictionary = dictionary_table(dictionary);
    if (!cluster_has(&dictionaries, self))
        return [self initWithObjects:[dictionary allValues] forKeys:[dictionary allKeys]];
    map_copy(FIELDS(Map, self), FIELDS(Map, dictionary));
    return self;
}

- (NSUInteger)count {
    return own_map(self, __func__)->count;
}

- (id)objectForKey:(id)key {
    return map_get(own_map(self, __func__), key);
}

- (id)objectForKeyedSubscript:(id)key {
    return cluster_has(&dictionaries, self) ? map_get(FIELDS(Map, self), key)
                                            : [self objectForKey:key];
}

- (NSEnumerator *)keyEnumerator {
    own_map(self, __func__);
    return map_enumerator(self, KEYS);
}

- (NSEnumerator *)objectEnumerator {
    return map_enumerator(dictionary_table(self), VALUES);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    if (cluster_has(&dictionaries, self)) return table_enumerate(self, state, buffer, capacity);
    return enumerate_through(state->state ? nil : [self keyEnumerator], state, buffer, capacity);
}

- (void)enumerateKeysAndObjectsUsingBlock:(void(NS_NOESCAPE ^)(id, id, BOOL *))block {
    check_given(block, "the block", __func__);
    id table = dictionary_table(self);
    BOOL stop = NO;
    FOR_EACH_PAIR(pair, table) {
        block(pair.of[KEYS], pair.of[VALUES], &stop);
        if (stop) break;
    }
}

- (NSArray *)allKeys {
    return table_items(dictionary_table(self), KEYS, __func__);
}

- (NSArray *)allValues {
    return table_items(dictionary_table(self), VALUES, __func__);
}

- (NSArray *)allKeysForObject:(id)object {
    OBJECTS(keys);
    id table = dictionary_table(self);
    FOR_EACH_PAIR(pair, table) {
        if (objects_are_equal(object, pair.of[VALUES])) vector_add(&keys, retain(pair.of[KEYS]));
    }
    return autorelease(array_create_built(&keys));
}

- (NSArray *)keysSortedByValueUsingSelector:(SEL)selector {
    check_given(selector, "the selector", __func__);
    return [self keysSortedByValueUsingComparator:^(id first, id second) {
        return ((NSComparisonResult(*)(id, SEL, id))(void *)objc_msgSend)(first, selector, second);
    }];
}

- (NSArray *)keysSortedByValueUsingComparator:(NS_NOESCAPE NSComparator)comparator {
    check_given(comparator, "the comparator", __func__);
    return [[self allKeys] sortedArrayUsingComparator:^(id first, id second) {
        return comparator(self[first], self[second]);
    }];
}

- (BOOL)isEqualToDictionary:(NSDictionary *)other {
    return other && tables_are_equal(dictionary_table(self), dictionary_table(other));
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:dictionaries.abstract] && [self isEqualToDictionary:other];
}

- (NSUInteger)hash {
    return table_hash(dictionary_table(self));
}

- (id)copyWithZone:(NSZone *)zone {
    return *(Class *)self == dictionaries.concrete
               ? retain(self)
               : table_create_copy(dictionary_table(self), dictionaries.concrete);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return table_create_copy(dictionary_table(self), dictionaries.concrete_mutable);
}

- (NSString *)description {
    return container_description(self);
}

@end

FAST_PATH void set(Map *map, id object, id key, const char *where) {
    if (UNLIKELY(!map_accepts(map, KEYS, key))) check_given(key, "key", where);
    if (UNLIKELY(!map_accepts(map, VALUES, object))) check_given(object, "object", where);
    map_put(map, key, object, SETS);
}

@implementation NSMutableDictionary

+ (void)load {
    dictionaries.abstract_mutable = self;
}

+ (instancetype)dictionaryWithCapacity:(NSUInteger)capacity {
    return autorelease(cluster_init(&dictionaries, [self alloc], capacity));
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if (!cluster_has_mutable(&dictionaries, self)) return self;
    map_reserve(FIELDS(Map, self), sensible_capacity(capacity));
    return self;
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
    return fill(cluster_init(&dictionaries, self, count), objects, keys, count, __func__);
}

- (void)setObject:(id)object forKey:(id)key {
    set(own_map(self, __func__), object, key, __func__);
}

- (void)removeObjectForKey:(id)key {
    Map *map = own_map(self, __func__);
    if (UNLIKELY(!map_accepts(map, KEYS, key))) check_given(key, "key", __func__);
    map_remove(map, key);
}

- (void)setObject:(id)object forKeyedSubscript:(id)key {
    if (object && cluster_has_mutable(&dictionaries, self))
        return set(FIELDS(Map, self), object, key, __func__);
    object ? [self setObject:object forKey:key] : [self removeObjectForKey:key];
}

- (void)addEntriesFromDictionary:(NSDictionary *)more {
    RELEASED_AT_END id table = retain(dictionary_table(more));
    if (cluster_has_mutable(&dictionaries, self)) return table_put_all(self, table, SETS);
    FOR_EACH_PAIR(pair, table)[self setObject:pair.of[VALUES] forKey:pair.of[KEYS]];
}

- (void)setDictionary:(NSDictionary *)dictionary {
    RELEASED_AT_END NSDictionary *held = [dictionary copy];
    [self removeAllObjects];
    [self addEntriesFromDictionary:held];
}

- (void)removeObjectsForKeys:(NSArray *)keys {
    RELEASED_AT_END NSArray *held = retain(keys);
    for (id key in held) [self removeObjectForKey:key];
}

- (void)removeAllObjects {
    cluster_has_mutable(&dictionaries, self) ? map_clear(FIELDS(Map, self))
                                             : [self removeObjectsForKeys:[self allKeys]];
}

@end

@implementation AutumnDictionary

+ (void)load {
    dictionaries.concrete = self;
}

- (void)dealloc {
    table_dispose(self);
}

@end

@implementation AutumnMutableDictionary

+ (void)load {
    dictionaries.concrete_mutable = self;
}

- (void)dealloc {
    table_dispose(self);
}

@end
