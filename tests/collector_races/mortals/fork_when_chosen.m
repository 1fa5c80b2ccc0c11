// A thread forks when a cycle has found an object dead, but has not yet kept what that reaches.
// Each process finalizes it once.
#include "holder.h"

static void drop_holder(void) { new_holder(); }

static void collect_and_check(void) {
    collect_and_overwrite();
    collect_and_overwrite();
    CHECK(finalized == 1);
}

int main(void) {
    allowed = 2;
    run_and_wipe(drop_holder);
    Gate *gate = start_cycle_until("collector: has chosen the dead");
    Outcome child = run_in_child(collect_and_check);
    CHECK(child.status == 0 && !child.errors[0]);
    finish_cycle(gate);
    collect_and_check();
}
