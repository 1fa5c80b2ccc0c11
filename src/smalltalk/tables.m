// Dictionaries and sets, and the pointer containers.
#include "smalltalk/collections.h"

static id element_for(id table, id key) { return [table objectForKey:to_element(key)]; }

@implementation NSDictionary (Smalltalk)

- (id)elementsForSmalltalk {
    return [self allValues];
}

- (ST_BOXED)at:(id)key {
    id element = element_for(self, key);
    if (!element) raise_absent(key);
    return from_element(element);
}

- (ST_BOXED)at:(id)key ifAbsent:(id)otherwise {
    id element = element_for(self, key);
    return element ? from_element(element) : call0(otherwise);
}

- (ST_BOXED)includesKey:(id)key {
    return st_boolean(element_for(self, key) != nil);
}

- (ST_BOXED)keys {
    return [[[self allKeys] mutableCopy] autorelease];
}

- (ST_BOXED)values {
    return [(id)self asArray];
}

- (ST_BOXED)keysDo:(id)block {
    return [[self keys] do:block], self;
}

// It walks a copy, so the block may change the dictionary.
- (ST_BOXED)keysAndValuesDo:(id)block {
    RELEASED_AT_END NSDictionary *copy = [self copy];
    for (id key in copy) IN_POOL(call2(block, from_element(key), from_element(copy[key])));
    return self;
}

// `change` gives the new element, or nil to leave the key out.
static id derive(NSDictionary *dictionary, id (^change)(id element)) {
    NSMutableDictionary *derived = [NSMutableDictionary dictionary];
    RELEASED_AT_END NSDictionary *copy = [dictionary copy];
    for (id key in copy) {
        @autoreleasepool {
            id element = change(copy[key]);
            if (element) [(id)derived at:key put:element];
        }
    }
    return derived;
}

- (ST_BOXED)collect:(id)block {
    return derive(self, ^(id element) {
        return to_element(call1(block, from_element(element)));
    });
}

- (ST_BOXED)select:(id)block {
    return derive(self, ^(id element) {
        return is_true(call1(block, from_element(element))) ? element : nil;
    });
}

- (ST_BOXED)reject:(id)block {
    return derive(self, ^(id element) {
        return is_true(call1(block, from_element(element))) ? nil : element;
    });
}

@end

@implementation NSMutableDictionary (Smalltalk)

- (ST_BOXED)at:(id)key put:(id)object {
    key = to_element(key);
    // Foundation copies its keys, which an object of Smalltalk's own seldom can be.
    if (!class_respondsToSelector(object_getClass(key), @selector(copyWithZone:)))
        CFDictionarySetValue((CFMutableDictionaryRef)self, key, to_element(object));
    else
        [self setObject:to_element(object) forKey:key];
    return object;
}

- (ST_BOXED)at:(id)key ifAbsentPut:(id)block {
    id element = element_for(self, key);
    return element ? from_element(element) : [self at:key put:[[call0(block) retain] autorelease]];
}

- (ST_BOXED)removeKey:(id)key {
    id object = [[[self at:key] retain] autorelease];
    [self removeObjectForKey:to_element(key)];
    return object;
}

- (ST_BOXED)removeKey:(id)key ifAbsent:(id)otherwise {
    return element_for(self, key) ? [self removeKey:key] : call0(otherwise);
}

@end

@implementation NSSet (Smalltalk)

- (id)likeSelfWithElements:(NSMutableArray *)elements {
    return [NSMutableSet setWithArray:elements];
}

- (ST_BOXED)includes:(id)object {
    return st_boolean([self containsObject:to_element(object)]);
}

@end

@implementation NSMutableSet (Smalltalk)

- (ST_BOXED)add:(id)object {
    [self addObject:to_element(object)];
    return object;
}

- (ST_BOXED)addAll:(id)collection {
    [self addObjectsFromArray:[collection asArray] ?: @[]];
    return collection;
}

- (ST_BOXED)remove:(id)object {
    if (![self containsObject:to_element(object)]) raise_absent(object);
    [self removeObject:to_element(object)];
    return object;
}

@end

// These three may be weak, so a loop holds their members meanwhile.
// clang-format off
@implementation NSHashTable (Smalltalk)
- (id)elementsForSmalltalk { return [self allObjects]; }
@end

@implementation NSMapTable (Smalltalk)
- (id)elementsForSmalltalk { return [[self objectEnumerator] allObjects]; }
@end

@implementation NSPointerArray (Smalltalk)
- (id)elementsForSmalltalk { return [self allObjects]; }
@end
// clang-format on
