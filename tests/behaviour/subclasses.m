// A subclass of each cluster that supplies only the primitives inherits everything else.
#include "support/behaviour.h"

// Each subclass passes its primitives on to an ordinary object.
// NOLINTBEGIN(bugprone-macro-parentheses): these macros write types and methods.
// clang-format off
#define WRAPPER(Name, Super, Inner)                                                                \
    @interface Name : Super {                                                                      \
      @public                                                                                      \
        Inner *inner;                                                                              \
    }                                                                                              \
    @end                                                                                           \
    @implementation Name                                                                           \
    + (id)around:(id)contents {                                                                    \
        Name *wrapper = AUTO([[self alloc] init]);                                                 \
        wrapper->inner = [contents mutableCopy];                                                   \
        return wrapper;                                                                            \
    }                                                                                              \
    - (void)dealloc { RELEASED(inner); SUPER_DEALLOC(); }

#define ARRAY_PRIMITIVES                                                                           \
    - (NSUInteger)count { return [inner count]; }                                                  \
    - (id)objectAtIndex:(NSUInteger)index { return inner[index]; }
WRAPPER(OwnArray, NSArray, NSMutableArray) ARRAY_PRIMITIVES @end
WRAPPER(OwnMutableArray, NSMutableArray, NSMutableArray) ARRAY_PRIMITIVES
- (void)addObject:(id)object { [inner addObject:object]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)i { [inner insertObject:object atIndex:i]; }
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object { inner[index] = object; }
- (void)removeObjectAtIndex:(NSUInteger)index { [inner removeObjectAtIndex:index]; }
- (void)removeLastObject { [inner removeLastObject]; }
@end

#define DICTIONARY_PRIMITIVES                                                                      \
    - (NSUInteger)count { return [inner count]; }                                                  \
    - (id)objectForKey:(id)key { return inner[key]; }                                              \
    - (NSEnumerator *)keyEnumerator { return [inner keyEnumerator]; }
WRAPPER(OwnDictionary, NSDictionary, NSMutableDictionary) DICTIONARY_PRIMITIVES @end
WRAPPER(OwnMutableDictionary, NSMutableDictionary, NSMutableDictionary) DICTIONARY_PRIMITIVES
- (void)setObject:(id)object forKey:(id)key { [inner setObject:object forKey:key]; }
- (void)removeObjectForKey:(id)key { [inner removeObjectForKey:key]; }
@end

#define SET_PRIMITIVES                                                                             \
    - (NSUInteger)count { return [inner count]; }                                                  \
    - (id)member:(id)object { return [inner member:object]; }                                      \
    - (NSEnumerator *)objectEnumerator { return [inner objectEnumerator]; }
WRAPPER(OwnSet, NSSet, NSMutableSet) SET_PRIMITIVES @end
WRAPPER(OwnMutableSet, NSMutableSet, NSMutableSet) SET_PRIMITIVES
- (void)addObject:(id)object { [inner addObject:object]; }
- (void)removeObject:(id)object { [inner removeObject:object]; }
@end

#define STRING_PRIMITIVES                                                                          \
    - (NSUInteger)length { return [inner length]; }                                                \
    - (unichar)characterAtIndex:(NSUInteger)index { return [inner characterAtIndex:index]; }
WRAPPER(OwnString, NSString, NSMutableString) STRING_PRIMITIVES @end
WRAPPER(OwnMutableString, NSMutableString, NSMutableString) STRING_PRIMITIVES
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)text {
    [inner replaceCharactersInRange:range withString:text];
}
@end

// Concepts in Objective-C Programming, Class Clusters: a subclass may call -init, the designated
// initializer of any abstract class. That of gnustep-base's NSData calls one that it leaves
// abstract.
#ifdef GNUSTEP
#define GNUSTEP_INIT - (id)init { return self; }
#else
#define GNUSTEP_INIT
#endif

#define DATA_PRIMITIVES                                                                            \
    - (NSUInteger)length { return [inner length]; }                                                \
    - (const void *)bytes { return [inner bytes]; }                                                \
    GNUSTEP_INIT
WRAPPER(OwnData, NSData, NSMutableData) DATA_PRIMITIVES @end
WRAPPER(OwnMutableData, NSMutableData, NSMutableData) DATA_PRIMITIVES
- (void)setLength:(NSUInteger)length { [inner setLength:length]; }
- (void *)mutableBytes { return [inner mutableBytes]; }
@end

@interface OwnValue : NSValue
@end
@implementation OwnValue
- (const char *)objCType { return @encode(NSRange); }
- (void)getValue:(void *)buffer { *(NSRange *)buffer = RANGE(3, 4); }
@end
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

static void check_alike(id own, id ordinary) {
    SAME(own, ordinary);
    SAME(AUTO([own copy]), ordinary);
    SAME(AUTO([own mutableCopy]), ordinary);
}

static void check_arrays(void) {
    NSArray *numbers = numbers_below(40);
    for (NSArray *own in @[ [OwnArray around:numbers], [OwnMutableArray around:numbers] ]) {
        check_alike(own, numbers);
        SAME(enumerated(own), numbers);
        SAME([own description], [numbers description]);
        SAME([NSArray arrayWithArray:own], numbers);
        SAME([own subarrayWithRange:RANGE(1, 2)], @[ @1, @2 ]);
        SAME(sorted([[own reverseObjectEnumerator] allObjects]), sorted(own));
        SAME(own[39], [own lastObject]);
        EXPECT([own indexOfObject:@7] == 7 && [set_of(own) count] == 40);
        OUT_OF_RANGE([own subarrayWithRange:RANGE(40, 1)]);
    }
    NSMutableArray *own = [OwnMutableArray around:@[ @3, @1 ]];
    [own addObjectsFromArray:@[ @2, @1, @5 ]];
    [own removeObject:@1];
    own[3] = @4;
    [own sortUsingSelector:@selector(compare:)];
    [own exchangeObjectAtIndex:0 withObjectAtIndex:3];
    [own replaceObjectsInRange:RANGE(1, 2) withObjectsFromArray:@[ @9 ]];
    NSArray *copy = AUTO([own copy]);
    [own addObjectsFromArray:own];
    SAME(own, @[ @5, @9, @2, @5, @9, @2 ]);
    [own removeAllObjects];
    EXPECT([own count] == 0 && [copy count] == 3);
}

static void check_dictionaries(void) {
    NSDictionary *table = @{@"a" : @2, @"b" : @1};
    NSMutableDictionary *changeable = [OwnMutableDictionary around:table];
    changeable[@"c"] = @3;
    [changeable addEntriesFromDictionary:@{@"d" : @4}];
    [changeable removeObjectsForKeys:@[ @"a" ]];
    changeable[@"b"] = nil;
    EXPECT([changeable count] == 2 && [changeable[@"d"] intValue] == 4);
    [changeable setDictionary:table];
    for (NSDictionary *own in @[ [OwnDictionary around:table], changeable ]) {
        SAME([own keysSortedByValueUsingSelector:@selector(compare:)], @[ @"b", @"a" ]);
        SAME(sorted([own allValues]), @[ @1, @2 ]);
        check_alike(own, table);
        SAME(sorted(enumerated(own)), @[ @"a", @"b" ]);
        SAME([own description], [table description]);
    }
    [changeable removeAllObjects];
    EXPECT([changeable count] == 0);
}

static void check_sets(void) {
    NSSet *set = set_of(numbers_below(40));
    for (NSSet *own in @[ [OwnSet around:set], [OwnMutableSet around:set] ]) {
        check_alike(own, set);
        EXPECT([own containsObject:[own anyObject]] && [own isSubsetOfSet:set]);
        EXPECT([set intersectsSet:own] && [[own setByAddingObject:@40] count] == 41);
        SAME(sorted(enumerated(own)), numbers_below(40));
    }
    NSMutableSet *own = [OwnMutableSet around:set];
    [own intersectSet:set_of(@[ @1, @2, @50 ])];
    [own unionSet:set_of(@[ @3 ])];
    [own minusSet:set_of(@[ @1 ])];
    SAME(sorted([own allObjects]), @[ @2, @3 ]);
    [own removeAllObjects];
    EXPECT([own count] == 0);
}

static void check_strings(void) {
    for (NSString *text in @[ @"12 ab", @"12 ab é😀 and a tail" ])
        for (NSString *own in @[ [OwnString around:text], [OwnMutableString around:text] ]) {
            check_alike(own, text);
            EXPECT(is_text([own UTF8String], [text UTF8String]) && [own intValue] == 12);
            EXPECT([own compare:text] == NSOrderedSame && [text hasPrefix:own]);
            EXPECT(is_range([own rangeOfString:@"ab"], 3, 2));
            SAME([own uppercaseString], [text uppercaseString]);
            SAME([NSString stringWithFormat:@"%@", own], text);
            SAME(@{text : @1}[own], @1);
        }
    NSMutableString *own = [OwnMutableString around:@"gone"];
    [own setString:@"a"];
    [own appendFormat:@"%d", 12];
    [own insertString:@"é" atIndex:0];
    [own deleteCharactersInRange:RANGE(1, 1)];
    [own appendString:@"1"];
    [own replaceOccurrencesOfString:@"1" withString:@"--" options:0 range:RANGE(0, 4)];
    SAME(own, @"é--2--");
}

static void check_data(void) {
    NSData *data = [NSData dataWithBytes:"abc" length:3];
    for (NSData *own in @[ [OwnData around:data], [OwnMutableData around:data] ]) {
        SAME([own subdataWithRange:RANGE(1, 1)], [NSData dataWithBytes:"b" length:1]);
        SAME(AUTO([[NSString alloc] initWithData:own encoding:NSUTF8StringEncoding]), @"abc");
        check_alike(own, data);
    }
    NSMutableData *own = [OwnMutableData around:data];
    [own appendData:data];
    [own replaceBytesInRange:RANGE(1, 4) withBytes:"xy" length:2];
    [own increaseLengthBy:1];
    SAME(own, [NSData dataWithBytes:"axyc" length:5]);
}

static void check_value(void) {
    NSValue *own = AUTO([OwnValue new]);
    EXPECT(is_range([own rangeValue], 3, 4));
    SAME(own, [NSValue valueWithRange:RANGE(3, 4)]);
}

int main(void) {
    RUN(check_arrays);
#ifndef GNUSTEP
    // NSDictionary and NSSet references, Subclassing Notes: the primitives do not include a
    // dictionary's -objectEnumerator or a set's fast enumeration. gnustep-base asks for both.
    RUN(check_dictionaries);
    RUN(check_sets);
#endif
    RUN(check_strings);
    RUN(check_data);
    // NSValue reference, Subclassing Notes: -getValue: and -objCType are the only primitives.
    // gnustep-base asks for -rangeValue too.
    COCOA_ONLY(RUN(check_value));
    return failures;
}
