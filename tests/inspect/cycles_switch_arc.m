// With AUTUMN_COLLECT_CYCLES, a program that leaks in a loop is collected as its pools are popped.
#include "cycles.h"

static _Thread_local bool is_allocating;

static void check_place(__unsafe_unretained Link *link) { CHECK(!is_allocating); }

static long leak(long pairs) {
    for (long i = 0; i < pairs; i++) {
        apart(^{
            is_allocating = true;
            new_pair().atDealloc = check_place;
            is_allocating = false;
        });
    }
    return deallocations;
}

int main(int count, char **arguments) {
    enum { PAIRS = 100000, ROUNDS = 5, MOST_PAIRS = 100 * PAIRS };
    if (!getenv("AUTUMN_COLLECT_CYCLES")) {
        CHECK(leak(PAIRS) == 0);
        setenv("AUTUMN_COLLECT_CYCLES", "1", 1);
        execv(arguments[0], arguments);
        CHECK(false);
    }
    // How soon it comes again depends on how long it took.
    for (long round = 0, made = 0; round < ROUNDS; round++) {
        long wanted = 2 * (made += PAIRS);
        for (leak(PAIRS); leak(1000) < wanted - 100; made += 1000) CHECK(made < MOST_PAIRS);
    }
}
