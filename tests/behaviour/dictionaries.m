// NSDictionary and NSMutableDictionary copy their keys, and find them by equality.
#include "support/behaviour.h"

@interface Colliding : Item
@end
@implementation Colliding
- (NSUInteger)hash {
    return 7;
}
@end

static Item *colliding(int number) {
    Item *result = AUTO([Colliding new]);
    result->number = number;
    return result;
}

static void check_making(void) {
    id objects[] = { @1, @2 };
    id<NSCopying> keys[] = {@"a", @"b"};
    NSDictionary *two = @{@"b" : @2, @"a" : @1};
    for (Class cls in @[ [NSDictionary class], [NSMutableDictionary class] ]) {
        NSDictionary *made[] = {
            [cls dictionaryWithObjects:objects forKeys:keys count:2],
            [cls dictionaryWithObjects:@[ @1, @2 ] forKeys:@[ @"a", @"b" ]],
            [cls dictionaryWithObjectsAndKeys:@1, @"a", @2, @"b", nil],
            [cls dictionaryWithDictionary:two],
            AUTO([[cls alloc] initWithObjects:objects forKeys:keys count:2]),
            AUTO([[cls alloc] initWithObjects:@[ @1, @2 ] forKeys:@[ @"a", @"b" ]]),
            AUTO([[cls alloc] initWithObjectsAndKeys:@1, @"a", @2, @"b", nil]),
            AUTO([[cls alloc] initWithDictionary:two]),
        };
        for (size_t i = 0; i < LENGTH_OF(made); i++) {
            SAME(made[i], two);
            EXPECT([made[i] isKindOfClass:cls] && [made[i] count] == 2);
        }
        SAME([cls dictionary], @{});
        SAME(AUTO([cls new]), @{});
        SAME([cls dictionaryWithObject:@1 forKey:@"a"], @{@"a" : @1});
        EXPECT([[cls dictionaryWithObjectsAndKeys:@1, item(1), @2, item(1), nil] count] == 1);
    }
    SAME([NSMutableDictionary dictionaryWithCapacity:50], @{});
    SAME(AUTO([[NSMutableDictionary alloc] initWithCapacity:0]), @{});
}

static void check_reading(void) {
    NSDictionary *table = @{@"a" : @3, @"a longer key" : @1, @"é" : @3};
    SAME([table objectForKey:mutable_text(@"a")], @3);
    SAME(table[[NSString stringWithFormat:@"a %s key", "longer"]], @1);
    SAME(table[mutable_text(@"é")], @3);
    SAME(@{@1 : @"one"}[@1.0], @"one");
    EXPECT(!table[@"b"] && ![table objectForKey:nothing] && !@{}[@"a"]);
    SAME(set_of([table allKeys]), set_of(@[ @"a", @"a longer key", @"é" ]));
    SAME(sorted([table allValues]), @[ @1, @3, @3 ]);
    SAME(set_of([table allKeysForObject:@3]), set_of(@[ @"a", @"é" ]));
    // NSDictionary reference, -allKeysForObject:. No match gives an empty array, not nil.
    COCOA_ONLY(SAME([table allKeysForObject:@9], @[]));
    SAME([@{} allKeys], @[]);
    NSDictionary *ranks = @{@"x" : @2, @"y" : @3, @"z" : @1};
    SAME([ranks keysSortedByValueUsingSelector:@selector(compare:)], @[ @"z", @"x", @"y" ]);
    NSComparator falling = ^(NSNumber *first, NSNumber *second) {
        return [second compare:first];
    };
    SAME([ranks keysSortedByValueUsingComparator:falling], @[ @"y", @"x", @"z" ]);
    EXPECT([ranks isEqualToDictionary:@{@"z" : @1.0, @"y" : @3, @"x" : @2}]);
    EXPECT(![ranks isEqualToDictionary:@{@"z" : @0, @"y" : @3, @"x" : @2}]);
    EXPECT(![ranks isEqual:@{@"w" : @1, @"y" : @3, @"x" : @2}] && ![@{@"z" : @1} isEqual:ranks]);
    EXPECT(![@{} isEqual:@[]] && ![@{} isEqual:nil]);
}

static void check_changing(void) {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    [table setObject:@1 forKey:@"a"];
    table[@"b"] = @2;
    table[@"a"] = @3;
    [table addEntriesFromDictionary:@{@"b" : @4, @"c" : @5, @"d" : @6}];
    SAME(table, @{@"a" : @3, @"b" : @4, @"c" : @5, @"d" : @6});
    table[@"a"] = nil;
    table[@"absent"] = nil;
    [table removeObjectForKey:@"b"];
    [table removeObjectForKey:@"absent"];
    [table removeObjectsForKeys:@[ @"c", @"absent" ]];
    SAME(table, @{@"d" : @6});
    [table setDictionary:@{@1 : @2}];
    SAME(table, @{@1 : @2});
    [table removeAllObjects];
    SAME(table, @{});
}

static void check_aliasing(void) {
    NSMutableDictionary *table = AUTO([@{@1 : @2, @3 : @4} mutableCopy]);
    [table addEntriesFromDictionary:table];
    SAME(table, @{@1 : @2, @3 : @4});
}

static void check_copying(void) {
    NSMutableString *key = mutable_text(@"key"), *value = mutable_text(@"value");
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    table[key] = value;
    NSDictionary *literal = @{key : value}, *copy = AUTO([table copy]);
    [key appendString:@"!"];
    EXPECT(table[@"key"] == value && literal[@"key"] == value && !table[key] && !literal[key]);
    NSMutableDictionary *changeable = AUTO([copy mutableCopy]);
    [table removeAllObjects];
    changeable[@"more"] = @1;
    EXPECT([copy count] == 1 && copy[@"key"] == value && [changeable count] == 2);
    EXPECT(![copy isKindOfClass:[NSMutableDictionary class]]);
}

static void check_collisions(void) {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    for (int i = 0; i < 300; i++) table[colliding(i)] = @(i);
    for (int i = 0; i < 300; i += 2) [table removeObjectForKey:colliding(i)];
    EXPECT([table count] == 150);
    for (int i = 0; i < 300; i++)
        EXPECT(i % 2 ? [table[colliding(i)] intValue] == i : !table[colliding(i)]);
}

static void check_keys_alike_in_their_low_bits(void) {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    for (long i = 0; i < 2000; i++) table[@(i << 32)] = @(i);
    EXPECT([table count] == 2000 && [table[@(77L << 32)] intValue] == 77);
}

int main(void) {
    RUN(check_making);
    RUN(check_reading);
    RUN(check_changing);
    RUN(check_aliasing);
    RUN(check_copying);
    RUN(check_collisions);
    RUN(check_keys_alike_in_their_low_bits);
    return failures;
}
