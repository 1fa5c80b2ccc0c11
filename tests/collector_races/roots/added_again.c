// Foreign code adds a range that is a root already, which takes the old entry out first. No cycle
// fits between the two steps.
#include "../support/cycles.h"
#include "../support/foreign.h"

static void **range;
static Watch *watched;
static _Atomic bool has_collected;

static void fill_range(void) {
    range = calloc(1, sizeof *range);
    CHECK(range != NULL);
    GC_add_roots(range, range + 1);
    watched = watch(*range = new_sample(SEED));
}

static void *add_again(void *unused) {
    add_roots_as_foreign_code(range, range + 1);
    return unused;
}

static void *collect(void *unused) {
    run_cycle(unused);
    has_collected = true;
    return unused;
}

int main(void) {
    run_and_wipe(fill_range);
    Gate *gate = gate_at("collector: is replacing roots");
    pthread_t adder = start_thread(add_again);
    gate_await(gate);
    cycle_thread = start_thread(collect);
    for (int milliseconds = 200; !has_collected && milliseconds--;) usleep(1000);
    finish_cycle(gate);
    CHECK(pthread_join(adder, NULL) == 0);
    CHECK(!has_died(watched) && is_intact(*range, SEED));
}
