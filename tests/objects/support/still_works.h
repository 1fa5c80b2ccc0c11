// What a program that goes on after a warning does, to show that nothing was corrupted.
#pragma once

#include "tracked.h"

static inline void check_heap_and_pools_work(void) {
    enum { COUNT = 2000 };
    long before = living;
    @autoreleasepool {
        // A block that was freed twice would be handed out twice, and then die twice.
        for (int i = 0; i < COUNT; i++) CHECK([[[Tracked new] autorelease] retainCount] == 1);
        CHECK(living == before + COUNT);
    }
    CHECK(living == before);
}
