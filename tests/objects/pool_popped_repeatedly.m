// One token may be popped again and again, silently, as Foundation's -emptyPool does.
#include "support/tracked.h"

static void empty_repeatedly(void) {
    void *outer = objc_autoreleasePoolPush();
    [[Tracked new] autorelease];
    void *token = objc_autoreleasePoolPush();
    for (int round = 0; round < 100; round++) {
        if (round % 2) [[Tracked new] autorelease];
        if (round % 3 == 0) {
            @autoreleasepool {
                [[Tracked new] autorelease];
            }
            CHECK(living == 1 + round % 2);
        }
        if (round % 5 == 0) {
            objc_autoreleasePoolPush();
            [[Tracked new] autorelease];
        }
        objc_autoreleasePoolPop(token);
        CHECK(living == 1);
    }
    objc_autoreleasePoolPop(outer);
    CHECK(living == 0);
}

int main(void) {
    Outcome outcome = run_in_child(empty_repeatedly);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0 && outcome.errors[0] == '\0');
}
