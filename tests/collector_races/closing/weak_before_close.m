// A weak load comes after the thread's last meeting, but before the close. It keeps the object.
#include "weak_subject.h"

int main(void) {
    run_and_wipe(make_subject);
    Gate *gate = go_on_until_met(start_cycle_until(BEFORE_CLEARING_LINKS));
    id volatile loaded = weak;
    finish_cycle(gate);
    CHECK(loaded != nil);
    CHECK(weak == loaded);
    CHECK(finalized == 0);
}
