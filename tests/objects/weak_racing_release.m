// A weak load that races stores and last releases gives a live object or nil.
#include "support/self_counting.h"
#include "support/workers.h"

static id slot;
static _Atomic int writers;

static void write_objects(Class cls) {
    for (long i = scaled(20000, 2000000); i--;) {
        id object = [cls new];
        objc_storeWeak(&slot, object);
        if (i % 1024 == 0) sched_yield();
        [object release];
    }
    writers--;
}

static void read_objects(void) {
    while (writers) {
        id copy;
        objc_copyWeak(&copy, &slot);
        id object = objc_loadWeakRetained(&copy);
        CHECK(!object || is_alive(object));
        objc_release(object);
        objc_destroyWeak(&copy);
    }
}

static void check_race(Class cls) {
    writers = 2;
    in_parallel(4, ^(int index) {
        index < 2 ? write_objects(cls) : read_objects();
    });
    CHECK(living == 0 && objc_loadWeakRetained(&slot) == nil);
}

int main(void) {
    check_race([Tracked class]);
    check_race([SelfCounting class]);
}
