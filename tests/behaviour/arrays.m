// NSArray and NSMutableArray make, find, change and sort as Cocoa's do.
#include "support/behaviour.h"

static void check_making(void) {
    id objects[] = { @1, @"two", @3 };
    NSArray *three = @[ @1, @"two", @3 ];
    for (Class cls in @[ [NSArray class], [NSMutableArray class] ]) {
        NSArray *made[] = {
            [cls arrayWithObjects:@1, @"two", @3, nil],
            [cls arrayWithObjects:objects count:3],
            [cls arrayWithArray:three],
            AUTO([[cls alloc] initWithObjects:@1, @"two", @3, nil]),
            AUTO([[cls alloc] initWithObjects:objects count:3]),
            AUTO([[cls alloc] initWithArray:three]),
        };
        for (size_t i = 0; i < LENGTH_OF(made); i++) {
            SAME(made[i], three);
            EXPECT([made[i] isKindOfClass:cls] && [made[i] count] == 3);
        }
        SAME([cls array], @[]);
        SAME(AUTO([cls new]), @[]);
        SAME([cls arrayWithObjects:NULL count:0], @[]);
        SAME([cls arrayWithArray:nothing], @[]);
        SAME([cls arrayWithObject:@1], @[ @1 ]);
    }
    SAME([NSMutableArray arrayWithCapacity:100], @[]);
    SAME(AUTO([[NSMutableArray alloc] initWithCapacity:0]), @[]);
}

static void check_copying(void) {
    NSMutableArray *source = [NSMutableArray arrayWithObject:item(1)];
    NSArray *copy = AUTO([source copy]);
    NSMutableArray *changeable = AUTO([copy mutableCopy]);
    NSArray *deep = AUTO([[NSArray alloc] initWithArray:source copyItems:YES]);
    NSArray *shallow = AUTO([[NSArray alloc] initWithArray:source copyItems:NO]);
    EXPECT(copy[0] == source[0] && shallow[0] == source[0] && deep[0] != source[0]);
    SAME(deep, source);
    [source addObject:@2];
    [changeable removeAllObjects];
    SAME(copy, @[ item(1) ]);
    SAME(AUTO([copy copy]), copy);
    EXPECT(![copy isKindOfClass:[NSMutableArray class]] && [source count] == 2);
}

static void check_finding(void) {
    Item *first = item(1), *twin = item(1);
    NSArray *array = @[ first, @"b", twin, @4 ];
    EXPECT([array objectAtIndex:0] == first && array[2] == twin && [array firstObject] == first);
    SAME([array lastObject], @4);
    EXPECT(![@[] firstObject] && ![@[] lastObject]);
    EXPECT([array containsObject:@4.0] && ![array containsObject:@5]);
    EXPECT(![array containsObject:nothing] && [array indexOfObject:nothing] == NSNotFound);
    EXPECT([array indexOfObject:twin] == 0 && [array indexOfObject:@"c"] == NSNotFound);
    EXPECT([array indexOfObject:first inRange:RANGE(1, 3)] == 2);
    EXPECT([array indexOfObject:@4 inRange:RANGE(0, 3)] == NSNotFound);
    EXPECT([array indexOfObjectIdenticalTo:twin] == 2);
    EXPECT([array indexOfObjectIdenticalTo:item(1)] == NSNotFound);
    NSUInteger found = [array indexOfObjectPassingTest:^BOOL(id object, NSUInteger i, BOOL *stop) {
        return i > 0 && [object isEqual:first];
    }];
    EXPECT(found == 2);
    found = [array indexOfObjectPassingTest:^BOOL(id object, NSUInteger i, BOOL *stop) {
        *stop = i == 1;
        return i == 3;
    }];
    EXPECT(found == NSNotFound);
    __unsafe_unretained id buffer[3] = {nil, nil, nil};
    [array getObjects:buffer range:RANGE(1, 2)];
    EXPECT(buffer[0] == array[1] && buffer[1] == twin && !buffer[2]);
    EXPECT([array isEqualToArray:@[ twin, @"b", first, @4.0 ]]);
    EXPECT(![array isEqualToArray:@[ first, @"b", twin, @5 ]] && ![array isEqual:@[ first ]]);
    EXPECT(![array isEqual:@"b"] && ![array isEqual:nil]);
}

static void check_deriving(void) {
    NSArray *array = @[ @1, @"b" ];
    SAME([array arrayByAddingObject:@3], @[ @1, @"b", @3 ]);
    SAME([array arrayByAddingObjectsFromArray:array], @[ @1, @"b", @1, @"b" ]);
    SAME([array subarrayWithRange:RANGE(1, 1)], @[ @"b" ]);
    SAME([array subarrayWithRange:RANGE(2, 0)], @[]);
    SAME([array componentsJoinedByString:@"→"], @"1→b");
    SAME([@[ @"only" ] componentsJoinedByString:@","], @"only");
    SAME([@[] componentsJoinedByString:@","], @"");
    NSArray *lists = @[ numbers_below(2), numbers_below(1) ];
    [lists makeObjectsPerformSelector:@selector(removeLastObject)];
    [lists makeObjectsPerformSelector:@selector(addObject:) withObject:@9];
    SAME(lists, @[ @[ @0, @9 ], @[ @9 ] ]);
}

static void check_changing(void) {
    NSMutableArray *array = [NSMutableArray array];
    [array addObject:@2];
    [array insertObject:@1 atIndex:0];
    [array insertObject:@3 atIndex:2];
    array[3] = @4;
    array[0] = @0;
    [array replaceObjectAtIndex:1 withObject:@5];
    SAME(array, @[ @0, @5, @3, @4 ]);
    [array exchangeObjectAtIndex:0 withObjectAtIndex:3];
    [array exchangeObjectAtIndex:1 withObjectAtIndex:1];
    [array removeObjectAtIndex:1];
    [array removeLastObject];
    [array addObjectsFromArray:@[ @4, @7, @4, @8 ]];
    SAME(array, @[ @4, @3, @4, @7, @4, @8 ]);
    [array removeObject:@4];
    [array removeObject:@99];
    [array replaceObjectsInRange:RANGE(1, 1) withObjectsFromArray:@[ @1, @2, @3 ]];
    SAME(array, @[ @3, @1, @2, @3, @8 ]);
    [array removeObjectsInArray:@[ @3, @99 ]];
    [array removeObjectsInRange:RANGE(0, 2)];
    SAME(array, @[ @8 ]);
    Item *first = item(1), *twin = item(1);
    [array setArray:@[ first, twin, first ]];
    [array removeObjectIdenticalTo:first];
    EXPECT([array count] == 1 && array[0] == twin);
    [array removeAllObjects];
    SAME(array, @[]);
}

static void check_aliasing(void) {
    NSMutableArray *array = numbers_below(2);
    for (int i = 0; i < 6; i++) [array addObjectsFromArray:array];
    EXPECT([array count] == 128);
    for (int i = 0; i < 128; i++) EXPECT([array[i] intValue] == i % 2);
    array = numbers_below(5);
    [array removeObjectsInArray:array];
    SAME(array, @[]);
}

static NSInteger compare_scaled(id first, id second, void *context) {
    return [(NSNumber *)first compare:second] * *(int *)context;
}

static void check_sorting(void) {
    NSArray *mixed = @[ @3, @1.5, @-2, @10 ], *up = @[ @-2, @1.5, @3, @10 ];
    NSArray *down = @[ @10, @3, @1.5, @-2 ];
    NSComparator rising = ^(NSNumber *first, NSNumber *second) {
        return [first compare:second];
    };
    int backwards = -1;
    SAME([mixed sortedArrayUsingSelector:@selector(compare:)], up);
    SAME([mixed sortedArrayUsingComparator:rising], up);
    SAME([mixed sortedArrayWithOptions:NSSortConcurrent usingComparator:rising], up);
    SAME([mixed sortedArrayUsingFunction:compare_scaled context:&backwards], down);
    SAME([@[] sortedArrayUsingComparator:rising], @[]);
    NSMutableArray *array = AUTO([mixed mutableCopy]);
    [array sortUsingSelector:@selector(compare:)];
    SAME(array, up);
    [array sortUsingFunction:compare_scaled context:&backwards];
    SAME(array, down);
    [array sortUsingComparator:rising];
    SAME(array, up);
}

static bool is_by_last_digit(NSArray *array, int count) {
    NSUInteger index = 0;
    for (int digit = 0; digit < 10; digit++)
        for (int i = digit; i < count; i += 10)
            if ([array[index++] intValue] != i) return false;
    return index == [array count];
}

static void check_stability(void) {
    NSComparator by_digit = ^NSComparisonResult(id first, id second) {
        int difference = [first intValue] % 10 - [second intValue] % 10;
        return (difference > 0) - (difference < 0);
    };
    for (int count = 1; count < 3000; count = count * 2 + 1) {
        NSMutableArray *array = numbers_below(count);
        NSArray *result = [array sortedArrayWithOptions:NSSortStable usingComparator:by_digit];
        EXPECT(is_by_last_digit(result, count));
        // Cocoa leaves the order open without the option. docs/core.md does not.
        EXPECT(is_by_last_digit([array sortedArrayUsingComparator:by_digit], count));
        [array sortWithOptions:NSSortStable usingComparator:by_digit];
        EXPECT(is_by_last_digit(array, count));
    }
}

int main(void) {
    RUN(check_making);
    RUN(check_copying);
    RUN(check_finding);
    RUN(check_deriving);
    RUN(check_changing);
    RUN(check_aliasing);
    RUN(check_sorting);
    RUN(check_stability);
    return failures;
}
