// Releasing or disposing of a freed object stops the program. An extra release during -dealloc is
// reported and ignored. Each message names the class.
#include "support/still_works.h"
#include "support/workers.h"

#include <Block.h>

@interface Victim : NSObject
@end
@implementation Victim
@end

@interface ReleasesItself : Tracked
@end
@implementation ReleasesItself
- (void)dealloc {
    [[self retain] release]; // Balanced, and so no misuse.
    [self release];
    [super dealloc];
}
@end

static id freed(void) {
    id object = [Victim new];
    [object release];
    return object;
}

static void release_by_message(void) { [freed() release]; }

static void release_by_call(void) { objc_release(freed()); }

static void release_elsewhere(void) {
    id object = freed();
    on_another_thread(^{
        objc_release(object);
    });
}

static void release_by_pool(void) {
    @autoreleasepool {
        [[[Victim new] autorelease] release];
    }
}

static void release_block_twice(void) {
    int number = getpid();
    id block = Block_copy(^{
        return number;
    });
    Block_release(block);
    Block_release(block);
}

static void retain_freed(void) { objc_retain(freed()); }

static void dispose_freed(void) { object_dispose(freed()); }

static void dispose_twice(void) {
    id object = class_createInstance([Victim class], 0);
    object_dispose(object);
    object_dispose(object);
}

static void release_during_dealloc(void) {
    [[ReleasesItself new] release];
    CHECK(living == 0);
    check_heap_and_pools_work();
}

int main(void) {
    check_stops(release_by_message, "over-release of the Victim");
    check_stops(release_by_call, "over-release of the Victim");
    check_stops(release_elsewhere, "over-release of the Victim");
    check_stops(release_by_pool, "over-release of the Victim");
    check_stops(release_block_twice, "over-release of the _NSConcreteMallocBlock");
    check_stops(retain_freed, "Victim");
    check_stops(dispose_freed, "Victim");
    check_stops(dispose_twice, "Victim");
    check_warns(release_during_dealloc, "over-release of the ReleasesItself");
}
