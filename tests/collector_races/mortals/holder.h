// An object whose finalizer checks a block that nothing else holds.
#pragma once

#include "../support/cycles.h"

#import <Foundation/Foundation.h>

static _Atomic int started, finalized, allowed;

@interface Holder : NSObject {
  @public
    void *sample;
}
@end

@implementation Holder
- (void)finalize {
    for (int number = started++; number >= allowed;) sched_yield();
    CHECK(is_intact(sample, SEED));
    finalized++;
}
@end

static inline Holder *new_holder(void) {
    Holder *holder = [Holder new];
    holder->sample = new_sample(SEED);
    return holder;
}
