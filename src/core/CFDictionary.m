#include "core/bridging.h"
#include "core/dictionaries.h"

static id create(Class concrete, const CFDictionaryKeyCallBacks *keys,
                 const CFDictionaryValueCallBacks *values) {
    id dictionary = dictionary_create(concrete);
    const CFArrayCallBacks *shared = keys ? &(CFArrayCallBacks){0, keys->retain, keys->release,
                                                                keys->copyDescription, keys->equal}
                                          : NULL;
    bool has_plain_keys =
        are_object_callbacks(shared) && keys->hash == kCFTypeDictionaryKeyCallBacks.hash;
    map_adopt_policies(
        dictionary,
        has_plain_keys ? NULL : policy_create_with_callbacks(shared, keys ? keys->hash : NULL),
        are_object_callbacks(values) ? NULL : policy_create_with_callbacks(values, NULL));
    return dictionary;
}

static void put_in_map(Map *map, const void *key, const void *value, PutOptions options,
                       const char *where) {
    if (!map_accepts(map, KEYS, key)) check_given(key, "the key", where);
    if (!map_accepts(map, VALUES, value)) check_given(value, "the value", where);
    map_put(map, key, value, options);
}

static void put(CFMutableDictionaryRef dictionary, const void *key, const void *value,
                PutOptions options, const char *where) {
    if (cluster_has_mutable(&dictionaries, dictionary))
        put_in_map(FIELDS(Map, dictionary), key, value, options, where);
    else if (options & (CFDictionaryContainsKey(dictionary, key) ? PUT_REPLACES : PUT_ADDS))
        [(NSMutableDictionary *)dictionary setObject:(id)value forKey:(id)key];
}

CFDictionaryRef CFDictionaryCreate(CFAllocatorRef allocator, const void **keys, const void **values,
                                   CFIndex wanted, const CFDictionaryKeyCallBacks *keyCallBacks,
                                   const CFDictionaryValueCallBacks *valueCallBacks) {
    size_t count = count_from(wanted, __func__);
    if (count) check_given(keys && values ? keys : NULL, "the keys and values", __func__);
    RELEASED_AT_END id dictionary = create(dictionaries.concrete, keyCallBacks, valueCallBacks);
    map_reserve(FIELDS(Map, dictionary), count);
    for (size_t i = 0; i < count; i++)
        put_in_map(FIELDS(Map, dictionary), keys[i], values[i], PUT_ADDS, __func__);
    return owned(retain(dictionary));
}

CFMutableDictionaryRef CFDictionaryCreateMutable(CFAllocatorRef allocator, CFIndex capacity,
                                                 const CFDictionaryKeyCallBacks *keyCallBacks,
                                                 const CFDictionaryValueCallBacks *valueCallBacks) {
    return (CFMutableDictionaryRef)owned(
        create(dictionaries.concrete_mutable, keyCallBacks, valueCallBacks));
}

CFDictionaryRef CFDictionaryCreateCopy(CFAllocatorRef allocator, CFDictionaryRef dictionary) {
    return owned([(id)dictionary copy]);
}

CFMutableDictionaryRef CFDictionaryCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                                     CFDictionaryRef dictionary) {
    return (CFMutableDictionaryRef)owned([(id)dictionary mutableCopy]);
}

CFIndex CFDictionaryGetCount(CFDictionaryRef dictionary) {
    return (CFIndex)[(NSDictionary *)dictionary count];
}

const void *CFDictionaryGetValue(CFDictionaryRef dictionary, const void *key) {
    return [(NSDictionary *)dictionary objectForKey:(id)key];
}

// With callbacks, NULL may be a value.
Boolean CFDictionaryGetValueIfPresent(CFDictionaryRef dictionary, const void *key,
                                      const void **value) {
    const void *found = CFDictionaryGetValue(dictionary, key);
    Map *map = cluster_has(&dictionaries, dictionary) ? FIELDS(Map, dictionary) : NULL;
    if (!found && !(map && map->policies[VALUES] && map_accepts(map, KEYS, key) &&
                    map_find(map, key, map_hash(map, key))))
        return false;
    if (value) *value = found;
    return true;
}

Boolean CFDictionaryContainsKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryGetValueIfPresent(dictionary, key, NULL);
}

void CFDictionaryGetKeysAndValues(CFDictionaryRef dictionary, const void **keys,
                                  const void **values) {
    id table = dictionary_table((id)dictionary);
    FOR_EACH_PAIR(pair, table) {
        if (keys) *keys++ = pair.of[KEYS];
        if (values) *values++ = pair.of[VALUES];
    }
}

void CFDictionaryApplyFunction(CFDictionaryRef dictionary, CFDictionaryApplierFunction applier,
                               void *context) {
    check_given(applier, "the function", __func__);
    id table = dictionary_table((id)dictionary);
    FOR_EACH_PAIR(pair, table) applier(pair.of[KEYS], pair.of[VALUES], context);
}

void CFDictionarySetValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    put(dictionary, key, value, PUT_ADDS | PUT_REPLACES, __func__);
}

void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    put(dictionary, key, value, PUT_ADDS, __func__);
}

void CFDictionaryReplaceValue(CFMutableDictionaryRef dictionary, const void *key,
                              const void *value) {
    put(dictionary, key, value, PUT_REPLACES, __func__);
}

void CFDictionaryRemoveValue(CFMutableDictionaryRef dictionary, const void *key) {
    [(NSMutableDictionary *)dictionary removeObjectForKey:(id)key];
}

void CFDictionaryRemoveAllValues(CFMutableDictionaryRef dictionary) {
    [(NSMutableDictionary *)dictionary removeAllObjects];
}
