// What the behaviour tests share. Each builds under manual counts, ARC and the collector, and with
// -DGNUSTEP on gnustep-base. A failed expectation is reported, and the test goes on.
#pragma once

#include "check.h"

#import <Foundation/Foundation.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <time.h>
#ifdef __OBJC_GC__
#include <objc/objc-auto.h>
#endif

#if __has_feature(objc_arc)
#define RETAINED(...) (__VA_ARGS__)
#define RELEASED(...) ((void)0)
#define AUTO(...) (__VA_ARGS__)
#define SUPER_DEALLOC() ((void)0)
#else
#define RETAINED(...) [(__VA_ARGS__) retain]
#define RELEASED(...) [(__VA_ARGS__) release]
#define AUTO(...) [(__VA_ARGS__) autorelease]
#define SUPER_DEALLOC() [super dealloc]
#endif
#define POINTER(...) ((__bridge void *)(__VA_ARGS__))
#define OBJECT(...) ((__bridge id)(__VA_ARGS__))
#define RANGE NSMakeRange
#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

// For what gnustep-base lacks, or does otherwise than Cocoa's documentation says. A comment at each
// use, and at each test of GNUSTEP, names the page or Apple's header. Where those are silent and
// gnustep-base differs, the check belongs in core/own_promises.m.
#ifdef GNUSTEP
#define COCOA_ONLY(...)
#pragma clang diagnostic ignored "-Wunused"
#else
#define COCOA_ONLY(...) __VA_ARGS__
#endif

// A nil that the compiler does not warn about.
static id volatile nothing __attribute__((unused));

static _Atomic int failures;

static inline bool expect(const char *file, int line, bool holds, const char *condition) {
    if (holds) return true;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    if (++failures == 100) _exit(1);
    return false;
}

static inline const char *shown(id object) {
    return object ? [[object description] UTF8String] ?: "(not UTF-8)" : "nil";
}

static inline void expect_same(const char *file, int line, id actual, id expected) {
    if (!expect(file, line, [actual isEqual:expected] && [expected isEqual:actual], "equality"))
        fprintf(stderr, "    got '%s', not '%s'\n", shown(actual), shown(expected));
    else
        expect(file, line, [actual hash] == [expected hash], "equal objects hash alike");
}

static inline void expect_raise(const char *file, int line, NSString *name, void (^body)(void)) {
    @try {
        body();
        expect(file, line, false, "nothing was raised");
    } @catch (NSException *exception) {
        if (!expect(file, line, [[exception name] isEqual:name] && [[exception reason] length] > 0,
                    "the exception's name and reason"))
            fprintf(stderr, "    got %s: %s\n", shown([exception name]), shown([exception reason]));
    }
}

#define EXPECT(...) expect(__FILE__, __LINE__, (__VA_ARGS__), #__VA_ARGS__)
// Two objects are equal both ways round, and hash alike.
#define SAME(...) expect_same(__FILE__, __LINE__, __VA_ARGS__)
#define RAISES(name, ...)                                                                          \
    expect_raise(__FILE__, __LINE__, name, ^{                                                      \
        __VA_ARGS__;                                                                               \
    })
#define OUT_OF_RANGE(...) RAISES(NSRangeException, (void)(__VA_ARGS__))
#define INVALID(...) RAISES(NSInvalidArgumentException, (void)(__VA_ARGS__))

static inline bool is_range(NSRange range, NSUInteger location, NSUInteger length) {
    return range.location == location && range.length == length;
}

static inline bool is_text(const char *actual, const char *expected) {
    return actual && strcmp(actual, expected) == 0;
}

static inline bool mentions(NSString *text, const char *words) {
    return text && strstr([text UTF8String], words);
}

static inline NSMutableString *mutable_text(NSString *text) { return AUTO([text mutableCopy]); }
static inline NSSet *set_of(NSArray *items) { return [NSSet setWithArray:items]; }
static inline NSArray *sorted(NSArray *items) {
    return [items sortedArrayUsingSelector:@selector(compare:)];
}

static inline NSArray *enumerated(id<NSFastEnumeration> source) {
    NSMutableArray *items = [NSMutableArray array];
    for (id item in source) [items addObject:item];
    return items;
}

static inline NSMutableArray *numbers_below(int limit) {
    NSMutableArray *numbers = [NSMutableArray array];
    for (int i = 0; i < limit; i++) [numbers addObject:@(i)];
    return numbers;
}

// Runs the body in a pool and a frame of its own. Any stale word keeps an object from the
// collector, so a test handles the objects that it wants to lose only in here.
__attribute__((noinline)) static void scoped(void (^body)(void)) {
    void (^volatile never_inlined)(void) = body;
    @autoreleasepool {
        never_inlined();
    }
#ifdef __OBJC_GC__
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
#endif
}

static inline void let_garbage_die(void) {
#ifdef __OBJC_GC__
#ifdef UNDER_CHECKER
    // Frames differ there. A dead pointer that is overwritten in part outlasts a few collections.
    for (int i = 0; i < 3; i++) objc_collect(OBJC_GENERATIONAL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
#endif
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
#endif
}

static _Atomic long living_items;

// Equal to any item with its number. It counts its instances, and notices dying twice.
@interface Item : NSObject <NSCopying> {
  @public
    int number;
    bool is_dead;
}
@end
@implementation Item
- (instancetype)init {
    if ((self = [super init])) living_items++;
    return self;
}
- (void)die {
    CHECK(!is_dead);
    is_dead = true;
    living_items--;
}
#ifdef __OBJC_GC__
- (void)finalize {
    [self die];
    [super finalize];
}
#else
- (void)dealloc {
    [self die];
    SUPER_DEALLOC();
}
#endif
- (id)copyWithZone:(NSZone *)zone {
    Item *copy = [[self class] new];
    copy->number = number;
    return copy;
}
- (NSUInteger)hash {
    return number;
}
- (BOOL)isEqual:(id)other {
    CHECK(!is_dead);
    return [other isKindOfClass:[Item class]] && ((Item *)other)->number == number;
}
- (NSComparisonResult)compare:(Item *)other {
    return (number > other->number) - (number < other->number);
}
- (NSString *)description {
    return [NSString stringWithFormat:@"item%d", number];
}
@end

static inline Item *item(int number) {
    Item *result = AUTO([Item new]);
    result->number = number;
    return result;
}

// The number of items that outlive a collection.
static inline long survivors(void) {
    let_garbage_die();
    return living_items;
}

// After the statements, this many items are alive.
#define LEAVES(count, ...)                                                                         \
    do {                                                                                           \
        scoped(^{                                                                                  \
            __VA_ARGS__;                                                                           \
        });                                                                                        \
        EXPECT(survivors() == (count));                                                            \
    } while (0)

// A root, in every mode.
static id volatile held;
static inline id hold(id object) {
    id former = held;
    held = RETAINED(object);
    RELEASED(former);
    (void)former;
    return object;
}

// Every test must leave no item behind.
static inline void run(const char *name, void (*test)(void)) {
    scoped(^{
        @try {
            test();
        } @catch (NSException *exception) {
            expect(name, 0, false, shown([exception reason]));
        }
        hold(nil);
    });
    if (living_items) expect(name, 0, survivors() == 0, "every item has died");
    living_items = 0;
}
#define RUN(test) run(#test, test)
