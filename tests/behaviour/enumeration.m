// Fast enumeration, blocks and enumerators visit everything once, and notice a change.
#include "support/behaviour.h"

@interface Countdown : NSEnumerator {
  @public
    int left;
}
@end
@implementation Countdown
- (id)nextObject {
    return left ? @(--left) : nil;
}
@end

static NSMutableDictionary *negations(int count) {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    for (int i = 0; i < count; i++) table[@(-i)] = @(i);
    return table;
}

static void check_size(int count) {
    NSMutableArray *numbers = numbers_below(count), *backwards = [NSMutableArray array];
    for (id number in numbers) [backwards insertObject:number atIndex:0];
    for (NSArray *array in @[ numbers, AUTO([numbers copy]) ]) {
        SAME(enumerated(array), numbers);
        SAME(enumerated([array objectEnumerator]), numbers);
        SAME([[array reverseObjectEnumerator] allObjects], backwards);
        __block int next = 0;
        [array enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
            EXPECT(!*stop && [object intValue] == next && (int)index == next);
            next++;
        }];
        EXPECT(next == count);
        [array enumerateObjectsWithOptions:NSEnumerationReverse
                                usingBlock:^(id object, NSUInteger index, BOOL *stop) {
                                    next--;
                                    EXPECT([object intValue] == next && (int)index == next);
                                }];
        EXPECT(next == 0);
    }
    for (NSSet *set in @[ set_of(numbers), [NSMutableSet setWithArray:numbers] ]) {
        SAME(sorted(enumerated(set)), numbers);
        SAME(sorted([[set objectEnumerator] allObjects]), numbers);
        NSMutableArray *seen = [NSMutableArray array];
        [set enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
            [seen addObject:object];
        }];
        SAME(sorted(seen), numbers);
    }
    for (NSDictionary *table in @[ negations(count), AUTO([negations(count) copy]) ]) {
        SAME(sorted(enumerated(table)), sorted([table allKeys]));
        SAME(sorted(enumerated([table keyEnumerator])), sorted([table allKeys]));
        SAME(sorted([[table objectEnumerator] allObjects]), numbers);
        NSMutableArray *seen = [NSMutableArray array];
        [table enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop) {
            EXPECT([key intValue] == -[object intValue]);
            [seen addObject:object];
        }];
        SAME(sorted(seen), numbers);
    }
}

// Clang's buffer holds 16 objects.
static void check_sizes(void) {
    const int sizes[] = {0, 1, 15, 16, 17, 32, 500};
    for (size_t i = 0; i < LENGTH_OF(sizes); i++) check_size(sizes[i]);
}

static void check_stopping_and_nesting(void) {
    NSArray *numbers = numbers_below(20);
    __block _Atomic int visits = 0;
    [numbers enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
        *stop = ++visits == 2;
    }];
    [set_of(numbers) enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
        *stop = ++visits == 4;
    }];
    [negations(20) enumerateKeysAndObjectsUsingBlock:^(id key, id object, BOOL *stop) {
        *stop = ++visits == 6;
    }];
    EXPECT(visits == 6);
    [numbers enumerateObjectsWithOptions:NSEnumerationConcurrent
                              usingBlock:^(id object, NSUInteger index, BOOL *stop) {
                                  visits++;
                              }];
    EXPECT(visits == 26);
    for (id container in @[ numbers, set_of(numbers), negations(20) ]) {
        int equal = 0;
        for (id outer in container)
            for (id inner in container) equal += [outer isEqual:inner];
        EXPECT(equal == 20);
    }
}

static void check_enumerators(void) {
    NSEnumerator *enumerator = [numbers_below(3) objectEnumerator];
    SAME([enumerator nextObject], @0);
    SAME([enumerator allObjects], @[ @1, @2 ]);
    EXPECT(![enumerator nextObject] && ![enumerator nextObject]);
    SAME([enumerator allObjects], @[]);
    Countdown *countdown = AUTO([Countdown new]);
    countdown->left = 40;
    SAME(sorted(enumerated(countdown)), numbers_below(40));
    countdown->left = 2;
    SAME([countdown allObjects], @[ @1, @0 ]);
}

static void change_while_enumerating(id container, void (^change)(void)) {
    for (id object in container)
        if (object) change();
}
#define NOTICES(container, ...)                                                                    \
    RAISES(NSGenericException, change_while_enumerating(container, ^{                              \
               __VA_ARGS__;                                                                        \
           }))

static void check_array_mutation(void) {
    NSMutableArray *array = numbers_below(20);
    __block int budget = 50;
    NOTICES(array, if (budget-- > 0)[array addObject:@1]);
    NOTICES(array, [array removeLastObject]);
    NOTICES(array, array[5] = @"other");
    NOTICES(array, [array exchangeObjectAtIndex:5 withObjectAtIndex:6]);
    NOTICES(array, [array removeAllObjects]);
    [array setArray:@[ @3, @2, @1 ]];
    NOTICES(array, [array sortUsingSelector:@selector(compare:)]);
    for (id object in array) {
        [array removeObject:object];
        break;
    }
    SAME(array, @[ @2, @3 ]);
}

static void check_table_mutation(void) {
    NSMutableDictionary *table = negations(20);
    NOTICES(table, table[@"new"] = @1);
    NOTICES(table, [table removeObjectForKey:@"new"]);
    NSMutableSet *set = [NSMutableSet setWithArray:numbers_below(20)];
    NOTICES(set, [set addObject:@"new"]);
    NOTICES(set, [set removeObject:@"new"]);
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    NSHashTable *hash = [NSHashTable hashTableWithOptions:0];
    for (id number in set) {
        [map setObject:number forKey:number];
        [hash addObject:number];
    }
    NOTICES(map, [map setObject:@1 forKey:@"new"]);
    NOTICES(hash, [hash addObject:@"new"]);
}

static void check_mutation_under_blocks(void) {
    NSMutableArray *array = numbers_below(20);
    NSMutableSet *set = [NSMutableSet setWithArray:array];
    RAISES(NSGenericException, [set enumerateObjectsUsingBlock:^(id object, BOOL *stop) {
               [set removeObject:object];
           }]);
    RAISES(NSGenericException, [array enumerateObjectsUsingBlock:^(id o, NSUInteger i, BOOL *stop) {
               [array removeLastObject];
           }]);
}

int main(void) {
    RUN(check_sizes);
    RUN(check_stopping_and_nesting);
    RUN(check_enumerators);
    RUN(check_array_mutation);
    RUN(check_table_mutation);
    RUN(check_mutation_under_blocks);
    return failures;
}
