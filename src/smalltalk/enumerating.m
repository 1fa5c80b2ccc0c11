// What all collections understand, written once in terms of their elements.
#include "smalltalk/collections.h"

FAST_PATH bool holds_for(Callee test, id element) {
    bool holds;
    IN_POOL(holds = is_true(invoke1(test, from_element(element))));
    return holds;
}

// Only its methods are used: start_collections gives them to the real classes.
@interface AutumnEnumerating : NSObject
@end

@implementation AutumnEnumerating

- (ST_BOXED)do:(id)block {
    Callee body = callee_for(block, 1);
    for (id element in elements_of(self)) IN_POOL(invoke1(body, from_element(element)));
    return self;
}

- (ST_BOXED)do:(id)block separatedBy:(id)separator {
    id before = nil;
    for (id element in elements_of(self)) {
        RELEASED_AT_END id held = retain(element);
        IN_POOL(call0(before), call1(block, from_element(element)));
        before = separator;
    }
    return self;
}

- (ST_BOXED)withIndexDo:(id)block {
    Callee body = callee_for(block, 2);
    long index = 0;
    for (id element in elements_of(self))
        IN_POOL(invoke2(body, from_element(element), st_small(++index)));
    return self;
}

- (ST_BOXED)doWithIndex:(id)block {
    return [self withIndexDo:block];
}

- (ST_BOXED)collect:(id)block {
    Callee change = callee_for(block, 1);
    NSMutableArray *results = [NSMutableArray array];
    for (id element in elements_of(self))
        IN_POOL([results addObject:to_element(invoke1(change, from_element(element)))]);
    return [(id<Collection>)self likeSelfWithElements:results];
}

static id filter(id collection, id block, bool wanted) {
    Callee test = callee_for(block, 1);
    NSMutableArray *chosen = [NSMutableArray array];
    for (id element in elements_of(collection)) {
        RELEASED_AT_END id held = retain(element); // The block may replace it.
        if (holds_for(test, element) == wanted) [chosen addObject:element];
    }
    return [collection likeSelfWithElements:chosen];
}

- (ST_BOXED)select:(id)block {
    return filter(self, block, true);
}

- (ST_BOXED)reject:(id)block {
    return filter(self, block, false);
}

// Nil if there is none.
static id find(id collection, id block, bool wanted) {
    Callee test = callee_for(block, 1);
    for (id element in elements_of(collection)) {
        RELEASED_AT_END id held = retain(element);
        if (holds_for(test, element) == wanted) return [[element retain] autorelease];
    }
    return nil;
}

- (ST_BOXED)detect:(id)block {
    const char *line = autumn_smalltalk_line;
    id found = find(self, block, true);
    autumn_smalltalk_line = line;
    if (!found) raise_at_line([STNotFound class], @"no element satisfies the block");
    return from_element(found);
}

- (ST_BOXED)detect:(id)block ifNone:(id)otherwise {
    id found = find(self, block, true);
    return found ? from_element(found) : call0(otherwise);
}

- (ST_BOXED)anySatisfy:(id)block {
    return st_boolean(find(self, block, true) != nil);
}

- (ST_BOXED)allSatisfy:(id)block {
    return st_boolean(find(self, block, false) == nil);
}

- (ST_BOXED)count:(id)block {
    Callee test = callee_for(block, 1);
    long count = 0;
    for (id element in elements_of(self)) count += holds_for(test, element);
    return st_small(count);
}

- (ST_BOXED)inject:(id)start into:(id)block {
    Callee step = callee_for(block, 2);
    RELEASED_AT_END id total = retain(start);
    for (id element in elements_of(self)) {
        id former = total;
        IN_POOL(total = retain(invoke2(step, former, from_element(element))));
        release(former);
    }
    return [[total retain] autorelease];
}

- (ST_BOXED)includes:(id)object {
    for (id element in elements_of(self))
        if ([element isEqual:to_element(object)]) return TRUE_OBJECT;
    return FALSE_OBJECT;
}

- (ST_BOXED)size {
    return st_small((long)[(id)self count]);
}

- (ST_BOXED)isEmpty {
    return st_boolean([(id)self size] == st_small(0));
}

- (ST_BOXED)notEmpty {
    return st_boolean([(id)self size] != st_small(0));
}

- (ST_BOXED)asArray {
    NSMutableArray *array = [NSMutableArray array];
    for (id element in elements_of(self)) [array addObject:element];
    return array;
}

- (ST_BOXED)ifEmpty:(id)block {
    return is_true([self isEmpty]) ? call0(block) : self;
}

- (ST_BOXED)ifNotEmpty:(id)block {
    return is_true([self isEmpty]) ? nil : call_with_optional(block, self);
}

- (ST_BOXED)asOrderedCollection {
    return [self asArray];
}

- (ST_BOXED)asSet {
    return [NSMutableSet setWithArray:[self asArray]];
}

- (id)elementsForSmalltalk {
    return self;
}

- (id)likeSelfWithElements:(NSMutableArray *)elements {
    return elements;
}

@end

// A class keeps any method that it has of its own.
void start_collections(void) {
    Class collections[] = {[NSArray class],        [NSSet class],       [NSDictionary class],
                           [NSString class],       [NSHashTable class], [NSMapTable class],
                           [NSPointerArray class], [STInterval class]};
    unsigned count;
    Method *methods = class_copyMethodList([AutumnEnumerating class], &count);
    for (size_t i = 0; i < COUNT_OF(collections); i++)
        for (Method *each = methods; each < methods + count; each++)
            class_addMethod(collections[i], method_getName(*each), method_getImplementation(*each),
                            method_getTypeEncoding(*each));
    free((void *)methods);
}
