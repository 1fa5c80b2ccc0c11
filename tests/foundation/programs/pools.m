// NSAutoreleasePool pops one token repeatedly, and leaves inner pools for an outer one to drop.
#include "tracked.h"

static void add_objects(int count) {
    for (int i = 0; i < count; i++) [[Tracked new] autorelease];
}

static void empty_then_drain(int count) {
    deallocations = 0;
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int round = 1; round <= 3; round++) {
        add_objects(count);
        [pool emptyPool];
        CHECK(deallocations == round * count);
    }
    add_objects(count);
    [pool drain];
    CHECK(deallocations == 4 * count);
}

static void drop_inner_pools(void) {
    deallocations = 0;
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    for (int depth = 0; depth < 3; depth++) {
        add_objects(1);
        [NSAutoreleasePool new];
    }
    add_objects(1);
    [outer drain];
    CHECK(deallocations == 4);
}

static void count_pending_releases(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    id object = [[[[Tracked new] autorelease] retain] autorelease];
    CHECK([NSAutoreleasePool autoreleaseCountForObject:object] == 2);
    [pool drain];
}

int main(void) {
    @autoreleasepool {
        id bystander = [[Tracked new] autorelease];
        empty_then_drain(0);
        empty_then_drain(1);
        empty_then_drain(10000);
        drop_inner_pools();
        count_pending_releases();
        CHECK([bystander retainCount] == 1);
        deallocations = 0;
    }
    CHECK(deallocations == 1);
}
