// NSSet and NSMutableSet hold one of each equal object, uncopied.
#include "support/behaviour.h"

static void check_making(void) {
    id objects[] = { @1, @"b", @1.0 };
    NSSet *two = set_of(@[ @"b", @1 ]);
    for (Class cls in @[ [NSSet class], [NSMutableSet class] ]) {
        NSSet *made[] = {
            [cls setWithObjects:@1, @"b", @1, nil],
            [cls setWithObjects:objects count:3],
            [cls setWithArray:@[ @1, @"b", @"b" ]],
            [cls setWithSet:two],
            AUTO([[cls alloc] initWithObjects:@1, @"b", nil]),
            AUTO([[cls alloc] initWithObjects:objects count:3]),
            AUTO([[cls alloc] initWithArray:@[ @1, @"b" ]]),
            AUTO([[cls alloc] initWithSet:two]),
        };
        for (size_t i = 0; i < LENGTH_OF(made); i++) {
            SAME(made[i], two);
            EXPECT([made[i] isKindOfClass:cls] && [made[i] count] == 2);
        }
        SAME([cls set], AUTO([NSSet new]));
        SAME([[cls setWithObject:@1] allObjects], @[ @1 ]);
    }
    SAME([NSMutableSet setWithCapacity:9], [NSSet set]);
    SAME(AUTO([[NSMutableSet alloc] initWithCapacity:0]), [NSSet set]);
}

static void check_reading(void) {
    Item *one = item(1);
    NSSet *set = set_of(@[ one, @2 ]), *empty = [NSSet set], *more = set_of(@[ one, @2, @3 ]);
    EXPECT([set member:item(1)] == one && ![set member:item(2)] && ![set member:nothing]);
    EXPECT([set containsObject:@2.0] && ![set containsObject:@3]);
    EXPECT([set containsObject:[set anyObject]] && ![empty anyObject]);
    EXPECT([set isEqualToSet:set_of(@[ @2, item(1) ])] && ![set isEqualToSet:more]);
    EXPECT(![set isEqual:set_of(@[ one, @3 ])] && ![empty isEqual:@[]] && ![set isEqual:nil]);
    EXPECT([set isSubsetOfSet:more] && [set isSubsetOfSet:set] && ![more isSubsetOfSet:set]);
    EXPECT([empty isSubsetOfSet:set] && ![set intersectsSet:empty] && ![empty intersectsSet:empty]);
    EXPECT([set intersectsSet:more] && ![set intersectsSet:set_of(@[ @3 ])]);
    SAME([set setByAddingObject:@3], more);
    SAME([set setByAddingObject:@2], set);
    SAME([set setByAddingObjectsFromArray:@[ @2, @3 ]], more);
    SAME([set setByAddingObjectsFromSet:more], more);
    NSSet *passed = [more objectsPassingTest:^BOOL(id object, BOOL *stop) {
        return ![object isEqual:@3];
    }];
    SAME(passed, set);
    passed = [more objectsPassingTest:^BOOL(id object, BOOL *stop) {
        return *stop = YES;
    }];
    EXPECT([passed count] == 1);
    NSArray *lists = @[ numbers_below(1), numbers_below(2) ];
    [set_of(lists) makeObjectsPerformSelector:@selector(removeLastObject)];
    SAME(lists, @[ @[], @[ @0 ] ]);
}

static void check_changing(void) {
    NSMutableSet *set = [NSMutableSet set];
    Item *one = item(1);
    [set addObject:one];
    [set addObject:item(1)];
    EXPECT([set count] == 1 && [set anyObject] == one);
    [set removeObject:item(1)];
    [set removeObject:item(2)];
    [set addObjectsFromArray:@[ @1, @2, @2 ]];
    [set unionSet:set_of(@[ @2, @3, @4 ])];
    SAME(sorted([set allObjects]), @[ @1, @2, @3, @4 ]);
    [set minusSet:set_of(@[ @1, @9 ])];
    [set intersectSet:set_of(@[ @1, @2, @4 ])];
    SAME(sorted([set allObjects]), @[ @2, @4 ]);
    NSSet *copy = AUTO([set copy]);
    [set setSet:set_of(@[ @7 ])];
    SAME([set allObjects], @[ @7 ]);
    [set removeAllObjects];
    NSMutableSet *changeable = AUTO([copy mutableCopy]);
    [changeable addObject:@5];
    EXPECT([set count] == 0 && [copy count] == 2 && [changeable count] == 3);
    EXPECT(![copy isKindOfClass:[NSMutableSet class]]);
}

static void check_aliasing(void) {
    NSMutableSet *set = [NSMutableSet setWithArray:numbers_below(40)];
    [set unionSet:set];
    [set intersectSet:set];
    [set setSet:set];
    SAME(set, set_of(numbers_below(40)));
    [set minusSet:set];
    EXPECT([set count] == 0);
}

int main(void) {
    RUN(check_making);
    RUN(check_reading);
    RUN(check_changing);
    RUN(check_aliasing);
    return failures;
}
