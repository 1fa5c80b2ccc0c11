// -retainCount is exact on any thread, whichever threads made the retains and the releases.
#include "support/tracked.h"
#include "support/workers.h"

static void change_count(id object, long by) {
    for (long i = 0; i < by; i++) [object retain];
    for (long i = 0; i > by; i--) [object release];
}

static void check_everywhere(id object, NSUInteger expected) {
    CHECK([object retainCount] == expected);
    on_another_thread(^{
        CHECK([object retainCount] == expected);
    });
}

static void check_in_turns(void) {
    id object = [Tracked new];
    const long changes[] = {5, 3, -6, -1, 4, -5, 2, -2};
    long expected = 1;
    for (int i = 0; i < 8; i++) {
        long by = changes[i];
        if (i % 2)
            on_another_thread(^{
                change_count(object, by);
            });
        else
            change_count(object, by);
        check_everywhere(object, expected += by);
    }
    [object release];
    CHECK(living == 0);
}

static void check_after_a_race(void) {
    enum { THREADS = 4 };
    static id _Atomic shared;
    shared = nil;
    in_parallel(THREADS, ^(int index) {
        if (index == 0) shared = [Tracked new];
        while (!shared) sched_yield();
        for (int i = 0; i < 500; i++) {
            change_count(shared, 10);
            CHECK([shared retainCount] > 10);
            change_count(shared, -10);
        }
        change_count(shared, 1);
    });
    check_everywhere(shared, THREADS + 1);
    change_count(shared, -THREADS - 1);
    CHECK(living == 0);
}

int main(void) {
    check_in_turns();
    for (long round = scaled(20, 2000); round--;) check_after_a_race();
}
