// @synchronized admits one thread at a time, the object's creator included.
#include "support/self_counting.h"
#include "support/tagged.h"
#include "support/workers.h"

static void check_exclusion(id (^make)(void)) {
    enum { THREADS = 4, TURNS = 2000 };
    static id _Atomic object;
    static volatile long total;
    object = nil;
    total = 0;
    in_parallel(THREADS, ^(int index) {
        if (index == 0) object = make();
        while (!object) sched_yield();
        for (int i = 0; i < TURNS; i++) {
            @synchronized(object) {
                long seen = total;
                @synchronized(object) {
                    if (i % 500 == 0) usleep(200); // Long enough for the others to go to sleep.
                }
                total = seen + 1;
            }
        }
    });
    CHECK(total == THREADS * TURNS);
    [object release];
}

int main(void) {
    for (long round = scaled(5, 500); round--;) {
        check_exclusion(^id {
            return [Tracked new];
        });
        check_exclusion(^id {
            return [SelfCounting new];
        });
        check_exclusion(^id {
            return [Tracked class];
        });
        check_exclusion(^id {
            return tagged(round);
        });
    }
    CHECK(living == 0);
}
