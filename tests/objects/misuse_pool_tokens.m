// Popping a dead, foreign or made-up token is reported, and releases nothing.
#include "support/still_works.h"
#include "support/workers.h"

// The live pools cover the place where the bad token's pool was.
static void pop_among_live_pools(void *bad_token) {
    long before = living;
    void *outermost = objc_autoreleasePoolPush();
    for (int depth = 0; depth < 3; depth++) {
        objc_autoreleasePoolPush();
        [[Tracked new] autorelease];
    }
    objc_autoreleasePoolPop(bad_token);
    CHECK(living == before + 3);
    objc_autoreleasePoolPop(outermost);
    CHECK(living == before);
    check_heap_and_pools_work();
}

static void *dead_token(void) {
    void *outer = objc_autoreleasePoolPush(), *inner = objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(outer);
    return inner;
}

static void pop_dead(void) {
    objc_autoreleasePoolPop(dead_token());
    check_heap_and_pools_work();
}

static void pop_dead_and_replaced(void) { pop_among_live_pools(dead_token()); }

static void pop_foreign(void) {
    @autoreleasepool {
        void *token = objc_autoreleasePoolPush();
        [[Tracked new] autorelease];
        on_another_thread(^{
            pop_among_live_pools(token);
        });
        CHECK(living == 1);
    }
    CHECK(living == 0);
}

static void pop_from_exited_thread(void) {
    static void *token;
    on_another_thread(^{
        token = objc_autoreleasePoolPush();
    });
    on_another_thread(^{
        pop_among_live_pools(token);
    });
}

static void *garbage;

static void pop_garbage(void) { pop_among_live_pools(garbage); }

int main(void) {
    check_warns(pop_dead, "is dead");
    check_warns(pop_dead_and_replaced, "is dead");
    check_warns(pop_foreign, "another thread");
    check_warns(pop_from_exited_thread, "pool token");
    void *const made_up[] = {NULL, (void *)1, (void *)-1, (void *)0xDEADBEEF, (void *)&garbage};
    for (int i = 0; i < 5; i++) {
        garbage = made_up[i];
        check_warns(pop_garbage, "pool token");
    }
}
