// A container keeps its elements for just as long as it holds them, and a pool what it is given.
#include "support/behaviour.h"

static NSArray *items(int count) {
    NSMutableArray *array = [NSMutableArray array];
    for (int i = 0; i < count; i++) [array addObject:item(i)];
    return array;
}

static void check_immutable_holders(void) {
    LEAVES(2, hold(@[ item(1), item(2) ]));
    LEAVES(2, hold(AUTO([held mutableCopy])));
    LEAVES(3, hold([held arrayByAddingObject:item(0)]));
    LEAVES(3, hold(sorted(held)));
    LEAVES(2, hold([held subarrayWithRange:RANGE(0, 2)]));
    LEAVES(2, hold([held objectEnumerator]));
    LEAVES(1, hold(set_of(@[ item(1), item(1) ])));
    LEAVES(2, hold(@{item(1) : item(2)}));
    LEAVES(1, hold([held allValues]));
    LEAVES(1, hold([NSDictionary dictionaryWithObjectsAndKeys:item(1), @1, item(2), @1, nil]));
    LEAVES(1, hold([NSError errorWithDomain:@"D" code:1 userInfo:@{@"k" : item(1)}]));
    LEAVES(1, hold([NSException exceptionWithName:@"N" reason:@"r" userInfo:@{@"k" : item(1)}]));
    LEAVES(0, hold([NSValue valueWithNonretainedObject:item(1)]));
}

static void check_array(void) {
    NSMutableArray *array = hold([NSMutableArray array]);
    LEAVES(100, [array addObjectsFromArray:items(100)]);
    LEAVES(99, [array removeLastObject]);
    LEAVES(98, [array removeObjectAtIndex:0]);
    LEAVES(97, [array removeObjectAtIndex:50]);
    LEAVES(97, array[3] = item(200));
    LEAVES(97, array[3] = array[3]);
    LEAVES(97, [array sortUsingSelector:@selector(compare:)]);
    LEAVES(87, [array removeObjectsInRange:RANGE(70, 10)]);
    LEAVES(87, array[86] = item(1));
    LEAVES(85, [array removeObject:array[86]]);
    LEAVES(7, [array replaceObjectsInRange:RANGE(0, 80) withObjectsFromArray:items(2)]);
    LEAVES(3, [array setArray:items(3)]);
    LEAVES(0, [array removeAllObjects]);
    LEAVES(1, [array insertObject:item(1) atIndex:0]);
}

static void check_dictionary(void) {
    NSMutableDictionary *table = hold([NSMutableDictionary dictionary]);
    LEAVES(200, for (int i = 0; i < 100; i++) table[item(i)] = item(i));
    LEAVES(200, table[item(5)] = item(-5));
    LEAVES(200, table[item(5)] = table[item(5)]);
    LEAVES(198, [table removeObjectForKey:item(5)]);
    LEAVES(196, [table removeObjectForKey:[[table keyEnumerator] nextObject]]);
    LEAVES(0, [table removeAllObjects]);
    LEAVES(2, table[item(1)] = item(2));
}

static void check_set(void) {
    NSMutableSet *set = hold([NSMutableSet set]);
    LEAVES(100, [set addObjectsFromArray:items(100)]);
    LEAVES(100, [set addObject:item(5)]);
    LEAVES(90, [set minusSet:set_of(items(10))]);
    LEAVES(10, [set intersectSet:set_of(items(20))]);
    LEAVES(9, [set removeObject:[set anyObject]]);
    LEAVES(0, [set removeAllObjects]);
    LEAVES(1, [set addObject:item(1)]);
}

static void check_strong_pointer_containers(void) {
    NSMapTable *map = hold([NSMapTable strongToStrongObjectsMapTable]);
    LEAVES(60, for (int i = 0; i < 30; i++)[map setObject:item(i) forKey:item(i)]);
    LEAVES(60, [map setObject:item(-1) forKey:item(1)]);
    LEAVES(58, [map removeObjectForKey:item(1)]);
    LEAVES(0, [map removeAllObjects]);
    NSHashTable *hash = hold([NSHashTable hashTableWithOptions:NSHashTableStrongMemory]);
    LEAVES(30, for (id object in items(30))[hash addObject:object]);
    LEAVES(29, [hash removeObject:item(1)]);
    LEAVES(0, [hash removeAllObjects]);
#ifndef GNUSTEP
    // NSPointerFunctions.h: strong memory retains and releases objects. A pointer array of
    // gnustep-base leaks those that leave it.
    NSPointerArray *list = hold([NSPointerArray strongObjectsPointerArray]);
    LEAVES(30, for (id object in items(30))[list addPointer:POINTER(object)]);
    LEAVES(29, [list removePointerAtIndex:1]);
    LEAVES(28, [list replacePointerAtIndex:0 withPointer:NULL]);
    LEAVES(4, [list setCount:5]);
#endif
}

static void check_pools(void) {
#if !__has_feature(objc_arc) && !defined(__OBJC_GC__)
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    item(1);
    NSAutoreleasePool *inner = [[NSAutoreleasePool alloc] init];
    for (int i = 0; i < 5000; i++) item(i);
    EXPECT(living_items == 5001);
    [inner release];
    EXPECT(living_items == 1);
    [outer drain];
    EXPECT(living_items == 0);
#endif
#if !__has_feature(objc_arc)
    // An inner pool that is abandoned ends with the outer one, of either kind.
    scoped(^{
        NSAutoreleasePool *pool = [NSAutoreleasePool new];
        hold(item(0));
        for (int depth = 0; depth < 3; depth++) EXPECT([NSAutoreleasePool new] && item(depth));
        [pool drain];
    });
    EXPECT(survivors() == 1);
    LEAVES(1, EXPECT([NSAutoreleasePool new] && item(1)));
#endif
}

int main(void) {
    RUN(check_immutable_holders);
    RUN(check_array);
    RUN(check_dictionary);
    RUN(check_set);
    RUN(check_strong_pointer_containers);
    RUN(check_pools);
    return failures;
}
