// A weak load gives nil before the collector has cleared anything. The epoch must have changed.
#include "weak_subject.h"

#include <objc/objc-arc.h>

int main(void) {
    run_and_wipe(make_subject);
    uint64_t epoch = autumn_weak_epoch();
    Gate *gate = start_cycle_until(HAS_CLOSED);
    CHECK(!weak);
    CHECK(autumn_weak_epoch() != epoch);
    finish_cycle(gate);
}
