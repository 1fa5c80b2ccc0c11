// Smalltalk's view of Foundation's collections.
#pragma once

#include "smalltalk/blocks.h"

// What a class may supply, for the methods that enumerating.m gives it.
@protocol Collection
// With NSNull for nil. By default it is the receiver.
- (id<NSFastEnumeration>)elementsForSmalltalk;
// The result of collect: and select:. By default it is the array.
- (id)likeSelfWithElements:(NSMutableArray *)elements;
- (ST_BOXED)asArray;
@end

FAST_PATH id<NSFastEnumeration> elements_of(id collection) {
    return [collection elementsForSmalltalk];
}

// For one turn of a loop: it frees what the statements have autoreleased.
#define IN_POOL(...)                                                                               \
    do {                                                                                           \
        void *pool = collecting ? NULL : objc_autoreleasePoolPush();                               \
        __VA_ARGS__;                                                                               \
        if (!collecting) objc_autoreleasePoolPop(pool);                                            \
    } while (0)

FAST_PATH size_t expect_count(id count) {
    if (tag_of(count) != TAG_INTEGER || tagged_integer(count) < 0) raise_unfit(count, "a count");
    return tagged_integer(count);
}

// The range from one index to another, which is empty if the last is just before the first.
NSRange range_among(id first, id last, size_t count);

__attribute__((cold)) static inline _Noreturn void raise_absent(id object) {
    raise_at_line([STNotFound class], @"%@ is not in the collection", summary_of(object));
}
