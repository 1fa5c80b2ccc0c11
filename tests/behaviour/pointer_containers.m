// NSMapTable, NSHashTable and NSPointerArray of objects, held strongly.
#include "support/behaviour.h"

static NSHashTable *table_of(NSArray *objects) {
    NSHashTable *table = AUTO([[NSHashTable alloc] initWithOptions:0 capacity:1]);
    for (id object in objects) [table addObject:object];
    return table;
}

static void check_map_table(void) {
    NSMapTable *map = AUTO([[NSMapTable alloc] initWithKeyOptions:NSMapTableStrongMemory
                                                     valueOptions:NSMapTableStrongMemory
                                                         capacity:0]);
    Item *key = item(1), *value = item(2);
    [map setObject:@0 forKey:key];
    [map setObject:value forKey:key];
    EXPECT([map count] == 1 && [map objectForKey:item(1)] == value && ![map objectForKey:item(2)]);
    EXPECT([[map keyEnumerator] nextObject] == key && ![map objectForKey:nothing]);
    void *stored_key = NULL, *stored_value = NULL;
    EXPECT(NSMapMember(map, POINTER(item(1)), &stored_key, &stored_value));
    EXPECT(stored_key == POINTER(key) && stored_value == POINTER(value));
    EXPECT(NSMapMember(map, POINTER(key), NULL, NULL) &&
           !NSMapMember(map, POINTER(value), NULL, NULL));
    SAME([map dictionaryRepresentation], @{key : value});
    NSMapTable *copy = AUTO([map copy]);
    SAME(copy, map);
    [map removeObjectForKey:item(1)];
    EXPECT([map count] == 0 && [copy objectForKey:key] == value && ![copy isEqual:map]);
    for (int i = 0; i < 50; i++) [map setObject:@(i) forKey:@(i)];
    SAME(sorted(enumerated(map)), numbers_below(50));
    SAME(sorted([[map objectEnumerator] allObjects]), numbers_below(50));
    [map removeAllObjects];
    EXPECT([map count] == 0 && ![[map keyEnumerator] nextObject]);
}

static void check_nil_in_tables(void) {
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    [map setObject:@1 forKey:@1];
    [map setObject:@2 forKey:nothing];
    [map removeObjectForKey:nothing];
    EXPECT([map count] == 1);
    [map setObject:nothing forKey:@1];
    [map setObject:nothing forKey:@2];
    EXPECT([map count] == 1);
    SAME([map objectForKey:@1], @1);
    NSMapInsert(map, POINTER(@1), NULL);
    EXPECT(!NSMapGet(map, POINTER(@1)));
}

static void check_map_options(void) {
    NSMutableString *key = mutable_text(@"key"), *value = mutable_text(@"value");
    NSMapTable *copying = [NSMapTable mapTableWithKeyOptions:NSMapTableCopyIn
                                                valueOptions:NSMapTableCopyIn];
    NSMapTable *by_address = [NSMapTable mapTableWithKeyOptions:NSMapTableObjectPointerPersonality
                                                   valueOptions:0];
    [copying setObject:value forKey:key];
    [by_address setObject:value forKey:key];
    EXPECT(![by_address objectForKey:mutable_text(@"key")]);
    [key appendString:@"!"];
    [value appendString:@"!"];
    SAME([copying objectForKey:@"key"], @"value");
    EXPECT(![copying objectForKey:key] && [by_address objectForKey:key] == value);
}

static void check_hash_table(void) {
    Item *one = item(1), *twin = item(1);
    NSHashTable *table = table_of(@[ one, twin ]);
    EXPECT([table count] == 1 && [table member:twin] == [table anyObject]);
    // NSHashTable.h models the table on a set, and by the NSMutableSet reference, -addObject: adds
    // only what is not yet a member. gnustep-base replaces the member.
    COCOA_ONLY(EXPECT([table anyObject] == one));
    EXPECT([table containsObject:twin] && ![table containsObject:@1] && ![table member:@1]);
    NSHashInsert(table, POINTER(twin));
    EXPECT([table count] == 1 && NSHashGet(table, POINTER(one)) == POINTER(twin));
    NSHashTable *copy = AUTO([table copy]);
    [table removeObject:one];
    EXPECT([table count] == 0 && ![table anyObject] && [copy containsObject:one]);

    table = table_of(numbers_below(50));
    SAME(sorted([table allObjects]), numbers_below(50));
    SAME(sorted(enumerated(table)), numbers_below(50));
    SAME(sorted([[table objectEnumerator] allObjects]), numbers_below(50));
    SAME([table setRepresentation], set_of(numbers_below(50)));

    table = [NSHashTable hashTableWithOptions:NSHashTableObjectPointerPersonality];
    [table addObject:one];
    [table addObject:twin];
    EXPECT([table count] == 2 && ![table containsObject:item(1)]);
    table = [NSHashTable hashTableWithOptions:NSHashTableCopyIn];
    [table addObject:one];
    EXPECT([table containsObject:one] && [table member:one] != one);
}

static void check_hash_algebra(void) {
    NSHashTable *table = table_of(@[ @1, @2 ]), *more = table_of(@[ @1, @2, @3 ]);
    EXPECT([table isEqualToHashTable:table_of(@[ @2, @1 ])] && ![table isEqualToHashTable:more]);
    EXPECT([table isSubsetOfHashTable:more] && ![more isSubsetOfHashTable:table]);
    EXPECT([table intersectsHashTable:more] && ![table intersectsHashTable:table_of(@[ @3 ])]);
    [table unionHashTable:table_of(@[ @2, @3, @4 ])];
    [table minusHashTable:table_of(@[ @1, @9 ])];
    [table intersectHashTable:more];
    [table unionHashTable:table];
    [table intersectHashTable:table];
    SAME(sorted([table allObjects]), @[ @2, @3 ]);
    [table minusHashTable:table];
    EXPECT([table count] == 0);
}

static void check_pointer_array(void) {
    NSPointerArray *list = AUTO([[NSPointerArray alloc] initWithOptions:0]);
    id one = mutable_text(@"one"), two = mutable_text(@"two");
    [list addPointer:POINTER(two)];
    [list addPointer:NULL];
    [list insertPointer:POINTER(one) atIndex:0];
    [list insertPointer:POINTER(one) atIndex:3];
    [list setCount:40];
    EXPECT([list count] == 40 && [list pointerAtIndex:1] == POINTER(two));
    EXPECT(![list pointerAtIndex:2] && ![list pointerAtIndex:39]);
    SAME([list allObjects], @[ one, two, one ]);
    int nulls = 0, others = 0;
    for (id object in list) object ? others++ : nulls++;
    EXPECT(nulls == 37 && others == 3);
    [list setCount:4];
    NSPointerArray *copy = AUTO([list copy]);
    [list removePointerAtIndex:2];
    EXPECT([list count] == 3 && [copy count] == 4 && [copy pointerAtIndex:3] == POINTER(one));
#ifndef GNUSTEP
    // NSPointerArray.h: -compact takes out the NULLs. That of gnustep-base loses items.
    [copy compact];
    EXPECT([copy count] == 3 && [[copy allObjects] isEqual:[list allObjects]]);
#endif
    [list replacePointerAtIndex:2 withPointer:POINTER(two)];
    [list removePointerAtIndex:0];
    OUT_OF_RANGE([list pointerAtIndex:2]);
    OUT_OF_RANGE([list removePointerAtIndex:2]);
    OUT_OF_RANGE([list insertPointer:NULL atIndex:3]);
    OUT_OF_RANGE([list replacePointerAtIndex:2 withPointer:NULL]);
    SAME([list allObjects], @[ two, two ]);
    [list setCount:1];
    [list setCount:2];
    EXPECT([list pointerAtIndex:0] == POINTER(two) && ![list pointerAtIndex:1]);
    RAISES(NSGenericException, for (id object in list) if (object)[list addPointer:NULL]);
}

int main(void) {
    RUN(check_map_table);
    RUN(check_nil_in_tables);
    RUN(check_map_options);
    RUN(check_hash_table);
    RUN(check_hash_algebra);
    RUN(check_pointer_array);
    return failures;
}
