// A long pool that is refilled at once keeps its pages, until it is popped a second later.
#include "support/memory.h"
#include "support/tracked.h"

enum { ENTRIES = 500000, ROUNDS = 10, PAGES = ENTRIES * sizeof(id) / 4096 };

static void fill_and_pop(id object, long entries) {
    @autoreleasepool {
        for (long i = 0; i < entries; i++) objc_retainAutorelease(object);
    }
    CHECK(count_of(object) == 1);
}

static long page_faults(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_minflt;
}

int main(void) {
    id object = [Tracked new];
    long before = resident_bytes(), faults = page_faults();
    for (int round = 0; round < ROUNDS; round++) fill_and_pop(object, ENTRIES);
    CHECK(page_faults() - faults < PAGES * ROUNDS / 2);
    usleep(1100 * 1000);
    fill_and_pop(object, 1);
    check_growth_below(before, 2 * MEGABYTE);
}
