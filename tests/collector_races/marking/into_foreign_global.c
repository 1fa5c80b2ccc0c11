// The only pointer to a block moves from a white block into a foreign global, which no barrier
// covers and which has been scanned.
#include "../support/cycles.h"
#include "../support/foreign.h"

NOINLINE static void move_innermost(Box *outer) {
    keep_innermost(outer);
    take_from(outer->contents);
}

int main(void) {
    Box *volatile outer = make_shared(new_box(new_boxed_sample()));
    wipe_dead_frames();
    Gate *gate = start_cycle_until(BEFORE_A_ROUND);
    move_innermost(outer);
    wipe_dead_frames();
    finish_cycle(gate);
    CHECK(is_intact(kept_innermost(), SEED));
}
