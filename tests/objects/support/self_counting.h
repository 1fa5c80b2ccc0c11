// A class that keeps its own count, in the way that Cocoa documents for weak references.
#pragma once

#include "tracked.h"

@interface SelfCounting : Tracked {
  @public
    _Atomic long extra_references; // Negative after the last release.
}
@end
@implementation SelfCounting
- (instancetype)retain {
    CHECK(extra_references++ >= 0);
    return self;
}
- (oneway void)release {
    if (extra_references-- == 0) [self dealloc];
}
- (NSUInteger)retainCount {
    return extra_references + 1;
}
- (BOOL)allowsWeakReference {
    return extra_references >= 0;
}
- (BOOL)retainWeakReference {
    for (long seen = extra_references; seen >= 0;)
        if (__c11_atomic_compare_exchange_weak(&extra_references, &seen, seen + 1, __ATOMIC_SEQ_CST,
                                               __ATOMIC_SEQ_CST))
            return YES;
    return NO;
}
@end
