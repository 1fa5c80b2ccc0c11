// With AUTUMN_COLLECT_CYCLES, a program that leaks in a loop is collected as its pools are popped.
#include "cycles.h"

static _Thread_local bool is_allocating;

static void check_place(__unsafe_unretained Link *link) { CHECK(!is_allocating); }

// Returns the most Links that were ever there at once.
static long leak(long pairs, size_t bytes_each) {
    long most = 0, before = deallocations;
    for (long made = 1; made <= pairs; made++) {
        apart(^{
            is_allocating = true;
            Link *link = new_pair();
            link.atDealloc = check_place;
            if (bytes_each) link.other = [NSMutableData dataWithLength:bytes_each];
            is_allocating = false;
        });
        most = MAX(most, 2 * made - (deallocations - before));
    }
    return most;
}

int main(int count, char **arguments) {
    enum { PAIRS = 250000, HEAVY_PAIRS = 10000 };
    if (!getenv("AUTUMN_COLLECT_CYCLES")) {
        CHECK(leak(PAIRS / 2, 0) == PAIRS);
        setenv("AUTUMN_COLLECT_CYCLES", "1", 1);
        execv(arguments[0], arguments);
        CHECK(false);
    }
    CHECK(leak(PAIRS, 0) < PAIRS / 2);
    // Here nearly all the growth is malloc's.
    CHECK(leak(HEAVY_PAIRS, 10000) < HEAVY_PAIRS);
}
