// The only pointer to a block moves from a block that is yet to be scanned onto a stack that has
// just been.
#include "../support/cycles.h"

int main(void) {
    Box *volatile box = new_boxed_sample();
    wipe_dead_frames();
    Gate *gate = go_on_until_met(start_cycle_until(BEFORE_A_ROUND));
    void *volatile sample = take_from(box);
    finish_cycle(gate);
    CHECK(is_intact(sample, SEED));
}
