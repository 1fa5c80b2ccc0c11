// Weak entries go when their objects do.
#include "support/behaviour.h"

#include <pthread.h>

enum { COUNT = 200, KEPT = COUNT / 2 };

// Holds the items of even number.
static void fill(void (^add)(Item *object)) {
    scoped(^{
        hold([NSMutableArray array]);
        for (int i = 0; i < COUNT; i++) {
            Item *object = item(i);
            if (i % 2 == 0) [held addObject:object];
            add(object);
        }
    });
    EXPECT(survivors() == KEPT);
}

static void check_hash_table(NSHashTable *table) {
    fill(^(Item *object) {
        [table addObject:object];
    });
    EXPECT([table count] == KEPT);
    scoped(^{
        SAME(sorted([table allObjects]), held);
        SAME(sorted(enumerated(table)), held);
        for (id object in held) EXPECT([table member:object] == object);
        EXPECT(![table containsObject:item(1)]);
    });
    __block NSHashTable *copy;
    LEAVES(0, copy = [table copy]; hold(nil));
    EXPECT(![table anyObject] && ![copy anyObject]);
    EXPECT([table count] == 0);
    RELEASED(copy);
}

static void check_hash_tables(void) {
    check_hash_table([NSHashTable weakObjectsHashTable]);
    check_hash_table([NSHashTable
        hashTableWithOptions:NSHashTableWeakMemory | NSHashTableObjectPointerPersonality]);
#ifdef __OBJC_GC__
    check_hash_table([NSHashTable hashTableWithOptions:NSHashTableZeroingWeakMemory]);
#endif
}

static void check_map(NSMapTable *map, bool keys_die, bool values_die) {
    NSArray *numbers = numbers_below(COUNT);
    fill(^(Item *object) {
        id number = numbers[object->number];
        [map setObject:values_die ? object : number forKey:keys_die ? object : number];
    });
    EXPECT([map count] == KEPT);
    scoped(^{
        for (int i = 0; i < COUNT; i++) {
            id value = [map objectForKey:keys_die ? item(i) : @(i)];
            EXPECT(i % 2 ? !value : [value isEqual:values_die ? item(i) : @(i)]);
        }
        EXPECT([enumerated(map) count] == KEPT);
        EXPECT([[[map objectEnumerator] allObjects] count] == KEPT);
        EXPECT([[map dictionaryRepresentation] count] == KEPT);
    });
    LEAVES(0, hold(nil));
    EXPECT([map count] == 0);
    [map setObject:@"a lasting value" forKey:numbers[1]];
    SAME([map objectForKey:numbers[1]], @"a lasting value");
}

static void check_weak_keys(void) {
    check_map([NSMapTable weakToStrongObjectsMapTable], true, false);
}
static void check_weak_values(void) {
    check_map([NSMapTable strongToWeakObjectsMapTable], false, true);
}
static void check_weak_keys_and_values(void) {
    check_map([NSMapTable weakToWeakObjectsMapTable], true, false);
    check_map([NSMapTable weakToWeakObjectsMapTable], false, true);
    check_map([NSMapTable mapTableWithKeyOptions:NSMapTableWeakMemory
                                    valueOptions:NSMapTableWeakMemory],
              true, true);
#ifdef __OBJC_GC__
    check_map([NSMapTable mapTableWithKeyOptions:NSMapTableZeroingWeakMemory
                                    valueOptions:NSMapTableZeroingWeakMemory],
              true, true);
#endif
}

static void check_values_live_while_their_keys_do(void) {
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    LEAVES(2, [map setObject:item(2) forKey:hold(item(1))]);
    LEAVES(2, SAME([map objectForKey:held], item(2)));
    LEAVES(1, [map removeObjectForKey:held]);
    EXPECT([map count] == 0);
}

static void check_pointer_array(void) {
    NSPointerArray *list = [NSPointerArray weakObjectsPointerArray];
    fill(^(Item *object) {
        [list insertPointer:POINTER(object) atIndex:0];
    });
    scoped(^{
        EXPECT([list count] == COUNT && ![list pointerAtIndex:0]);
        EXPECT([list pointerAtIndex:1] == POINTER([held lastObject]));
        SAME(sorted([list allObjects]), held);
        [list compact];
        EXPECT([list count] == KEPT);
    });
    LEAVES(0, hold(nil));
    SAME([list allObjects], @[]);
}

#ifdef __OBJC_GC__
static void check_value_that_refers_to_its_key(void) {
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    // Each value holds its own key and the next one, so the first key keeps the whole chain.
    scoped(^{
        Item *key = hold(item(0));
        for (int i = 1; i <= 10; i++) {
            Item *next = item(i);
            [map setObject:@[ key, next ] forKey:key];
            key = next;
        }
    });
    EXPECT(survivors() == 11 && [map count] == 10);
    LEAVES(0, hold(nil));
    EXPECT([map count] == 0);

    // A dead table does not keep a value for a key that lives.
    LEAVES(1, [[NSMapTable weakToStrongObjectsMapTable] setObject:item(2) forKey:hold(item(1))]);
}

static _Atomic int collections;

static void *collect_repeatedly(void *unused) {
    for (; collections < 20; collections++)
        objc_collect((collections % 2 ? OBJC_FULL_COLLECTION : OBJC_GENERATIONAL_COLLECTION) |
                     OBJC_WAIT_UNTIL_DONE);
    return NULL;
}

static void check_use_during_collections(void) {
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    NSMutableArray *kept = numbers_below(32);
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, collect_repeatedly, NULL) == 0);
    for (int i = 0; i < 100 || (collections < 20 && i < 100000); i++) {
        kept[i % 32] = item(i);
        [map setObject:item(-i) forKey:kept[i % 32]];
        int older = MAX(i - 31, 0);
        Item *value = [map objectForKey:kept[older % 32]];
        EXPECT(value && !value->is_dead && value->number == -older);
        if (i % 4096 == 0)
            for (Item *key in map) EXPECT(!key->is_dead && [map objectForKey:key]);
    }
    CHECK(pthread_join(thread, NULL) == 0);
}
#endif

int main(void) {
#ifndef GNUSTEP
    // NSHashTable.h and NSMapTable.h: a weak entry goes only after its object has. The tables of
    // gnustep-base miss living objects, or crash. Both headers let the removal come late, so the
    // exact counts are a promise of docs/core.md.
    RUN(check_hash_tables);
    RUN(check_weak_keys);
    RUN(check_weak_values);
    RUN(check_weak_keys_and_values);
#endif
    RUN(check_values_live_while_their_keys_do);
    RUN(check_pointer_array);
#ifdef __OBJC_GC__
    RUN(check_value_that_refers_to_its_key);
    RUN(check_use_during_collections);
#endif
    return failures;
}
