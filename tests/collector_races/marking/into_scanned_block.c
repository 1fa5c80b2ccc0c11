// The only pointer to a block moves from a white block into one that has been scanned.
#include "../support/cycles.h"

static Box *volatile scanned;

NOINLINE static void move_contents(Box *from) { scanned->contents = take_from(from); }

int main(void) {
    scanned = new_box(NULL);
    Box *volatile white = new_boxed_sample();
    wipe_dead_frames();
    // The globals have been traced by then, but no stack has.
    Gate *gate = start_cycle_until(BEFORE_A_ROUND);
    move_contents(white);
    wipe_dead_frames();
    finish_cycle(gate);
    CHECK(is_intact(scanned->contents, SEED));
}
