// Threads that come and go leave no memory behind.
#include "support/memory.h"
#include "support/tracked.h"
#include "support/weak_slots.h"
#include "support/workers.h"

static void live_briefly(void) {
    static char key;
    id object = [[Tracked new] autorelease], weak;
    objc_initWeak(&weak, object);
    @synchronized(object) {
        for (size_t size = 16; size < 5000; size *= 4) {
            id value = [class_createInstance([NSObject class], size) autorelease];
            objc_setAssociatedObject(object, &key, value, OBJC_ASSOCIATION_RETAIN);
        }
    }
    CHECK(refers_to(&weak, object));
    objc_destroyWeak(&weak);
}

static void run_threads(long count) {
    for (long i = 0; i < count; i += 4)
        in_parallel(4, ^(int index) {
            live_briefly();
        });
    CHECK(living == 0);
}

int main(void) {
    run_threads(200);
    long before = resident_bytes();
    run_threads(scaled(10000, 200000));
    check_growth_below(before, MEGABYTE);
}
