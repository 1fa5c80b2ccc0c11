// What a -dealloc autoreleases during a pop is released by that same pop.
#include "support/tracked.h"

@interface Spawner : Tracked {
  @public
    int generations, litter;
}
@end

static void spawn(int generations, int litter) {
    Spawner *spawner = [[Spawner new] autorelease];
    spawner->generations = generations;
    spawner->litter = litter;
}

@implementation Spawner
- (void)dealloc {
    long before = living;
    @autoreleasepool {
        [[Tracked new] autorelease];
    }
    CHECK(living == before);
    for (int i = 0; generations && i < litter; i++) spawn(generations - 1, litter);
    [super dealloc];
}
@end

static void check_family(int generations, int litter) {
    @autoreleasepool {
        spawn(generations, litter);
    }
    CHECK(living == 1 && pooled() == 1);
}

int main(void) {
    @autoreleasepool {
        [[Tracked new] autorelease];
        check_family(200000, 1);
        check_family(1, 200000);
        check_family(10, 2);
    }
    CHECK(living == 0);
}
