// A foreign call ends just as the collector has seized its thread, whose spans it is about to take.
#include "../support/cycles.h"

int main(void) {
    Gate *gate = start_cycle_until(BEFORE_A_ROUND);
    // The cycle's own thread comes first.
    Gate *seizure = gate_at_arrival(HAS_SEIZED, 2);
    gate_open_when_waiting(seizure);
    Box *volatile box = new_box(new_sample(SEED));
    CHECK(autumn_gc_is_local(box));

    gate_advance(gate, seizure);
    CHECK(!seizure->is_holding);
    CHECK(!autumn_gc_is_local(box));
    CHECK(pthread_join(cycle_thread, NULL) == 0);
    collect_and_overwrite();
    CHECK(is_intact(box->contents, SEED));
}
