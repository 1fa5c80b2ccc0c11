// A cycle stands still, with no work to help with. A thread that makes garbage all but stops soon
// after the heap has passed its goal.
#include "../support/cycles.h"

#include <time.h>

#define LIVE (64 * MB)
#define WELL_PAST_GOAL (2 * LIVE)
#define MOST_SHARED (LIVE * 9 / 4)

static void *volatile live;

static size_t shared_bytes(void) { return autumn_gc_get_statistics().shared_bytes; }

static void make_garbage(void) {
    for (int i = 0; i < 64; i++) make_shared(autumn_gc_allocate_unscanned(1000));
}

static long milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int main(void) {
    live = autumn_gc_allocate_unscanned(LIVE);
    // After these the pacer allows nothing more for a large block.
    for (int i = 0; i < 2; i++) autumn_gc_collect(AUTUMN_GC_FULL);
    Gate *gate = start_cycle_until(BEFORE_THE_END);
    while (shared_bytes() < WELL_PAST_GOAL) make_garbage();
    long end = milliseconds() + (getenv("DROPPED_SAFEGUARD") ? 30000 : 500);
    while (milliseconds() < end) {
        make_garbage();
        CHECK(shared_bytes() < MOST_SHARED);
    }
    finish_cycle(gate);
}
