// A thread's pools are drained when it exits, as is what it autoreleased with no pool in place.
#include "support/tracked.h"
#include "support/workers.h"

@interface Parting : Tracked
@end
@implementation Parting
- (void)dealloc {
    [[Tracked new] autorelease];
    [super dealloc];
}
@end

static void leave_pools_open(void) {
    for (int depth = 0; depth < 3; depth++) {
        objc_autoreleasePoolPush();
        for (int i = 0; i < 1000; i++) [[Parting new] autorelease];
    }
    CHECK(living == 3000);
}

int main(void) {
    on_another_thread(^{
        leave_pools_open();
    });
    CHECK(living == 0);

    on_another_thread(^{
        leave_pools_open();
        pthread_exit(NULL);
    });
    CHECK(living == 0);

    id made_here = [Parting new];
    on_another_thread(^{
        CHECK(pooled() == 0);
        objc_autorelease(made_here);
        CHECK(living == 1);
    });
    CHECK(living == 0);
}
