// What the tests of the cycle collector share. They use ARC, and run on gnustep-base too.
#pragma once

#import <Foundation/Foundation.h>
#include <autumn/inspect.h>

#include "check.h"

static _Atomic long deallocations;

@interface Link : NSObject
@property id next, other;
@property(weak) id weakly;
@property(unsafe_unretained) id unretained;
@property(copy) void (^action)(void);
@property void (*atDealloc)(__unsafe_unretained Link *);
@property long number;
@end

@implementation Link
- (void)dealloc {
    deallocations++;
    if (_atDealloc) _atDealloc(self);
}
@end

// The body's frame is dead afterwards, so none of its words keeps anything.
__attribute__((noinline)) static inline void apart(void (^body)(void)) {
    @autoreleasepool {
        body();
    }
}

static inline Link *new_pair(void) {
    Link *first = [Link new], *second = [Link new];
    first.next = second;
    second.next = first;
    return first;
}

// Collects, and gives how many Links went.
__attribute__((always_inline)) static inline long links_collected(void) {
    long before = deallocations;
    autumn_collect_cycles();
    return deallocations - before;
}
