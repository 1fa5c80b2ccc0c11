// A pool holds millions of entries and gives their memory back. Pools in a loop take none.
#include "support/memory.h"
#include "support/tracked.h"

int main(void) {
    id object = [Tracked new];
    long entries = scaled(3000000, 50000000), before = resident_bytes();
    for (int round = 0; round < 3; round++) {
        @autoreleasepool {
            for (long i = 0; i < entries; i++) objc_retainAutorelease(object);
            CHECK(pooled() == entries && count_of(object) == entries + 1);
        }
        CHECK(count_of(object) == 1);
        check_growth_below(before, 2 * MEGABYTE);
    }

    // A long-lived outer pool that gains nothing must not grow with the inner ones.
    @autoreleasepool {
        for (long i = 0; i < entries / 3; i++) {
            @autoreleasepool {
                objc_retainAutorelease(object);
                @autoreleasepool {
                    objc_retainAutorelease(object);
                }
            }
        }
        check_growth_below(before, 2 * MEGABYTE);
    }
}
