// A thread reads a disappearing link after a quiet round. The link goes, but the block stays.
#include "../support/cycles.h"

static Watch *watched;

static void make_sample(void) { watched = watch(new_sample(SEED)); }

int main(void) {
    run_and_wipe(make_sample);
    Gate *gate = start_cycle_until(BEFORE_CLEARING_LINKS);
    CHECK(!has_died(watched));
    void *volatile sample = reveal(watched->link);
    finish_cycle(gate);
    CHECK(has_died(watched));
    CHECK(is_intact(sample, SEED));
}
