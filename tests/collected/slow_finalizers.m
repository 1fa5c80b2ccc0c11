// Threads that make objects faster than those can be finalized are held back, so that the garbage
// does not pile up. A finalizer that waits for one of those threads does not stop it.
#include "../objects/support/workers.h"
#include "support/nodes.h"

#include <time.h>

enum { THREADS = 2, OBJECTS = 400000, LONGEST_BACKLOG = OBJECTS / 2 };
static _Atomic long made;
static _Atomic bool is_slow = true;
static id volatile needed_by_finalizers;

static long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

@interface Slow : Mortal {
    char bulk[100];
}
@end
@implementation Slow
- (void)finalize {
    @synchronized(needed_by_finalizers) {
        for (long end = nanoseconds() + 10000; is_slow && nanoseconds() < end;) continue;
    }
    [super finalize];
}
@end

int main(void) {
    needed_by_finalizers = [Node new];
    objc_setCollectionThreshold(MB);
    in_parallel(THREADS, ^(int index) {
        for (int i = 0; i < OBJECTS / THREADS; i++) {
            (void)[Slow new];
            CHECK(++made - finalized < LONGEST_BACKLOG);
        }
    });
    is_slow = false;
    // A full pause for each few of these would outlast the test's time limit.
    @synchronized(needed_by_finalizers) {
        for (int i = 0; i < OBJECTS; i++) (void)[Slow new];
    }
}
