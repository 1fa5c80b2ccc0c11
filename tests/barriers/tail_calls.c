// A chain of tail calls takes no stack, and one that leads to foreign code still crosses over.
#include "collect.h"
#include "support/crossing.h"

// Far more frames than a stack has room for.
enum { STEPS = 5 * 1000 * 1000 };

typedef long Step(long left, void *sample);
static Step *volatile next_step, *volatile last_step;

static long required(long left, void *sample) {
    Step *step = left ? next_step : last_step;
    __attribute__((musttail)) return step(left - 1, sample);
}

#ifdef __OPTIMIZE__
static long optional(long left, void *sample) {
    return (left ? next_step : last_step)(left - 1, sample);
}
#endif

UNMARKED static long finish(long left, void *sample) {
    CHECK(!autumn_gc_is_local(sample));
    collect_and_overwrite();
    return is_intact(sample, 1) ? left : 0;
}

static void check_chain(Step *step) {
    next_step = step;
    last_step = finish;
    CHECK(next_step(STEPS, new_sample(1)) == -1);
}

int main(void) {
    check_chain(required);
#ifdef __OPTIMIZE__
    check_chain(optional);
#endif
    return 0;
}
