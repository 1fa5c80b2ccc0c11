// A weak load comes after the close, but before weak references are cleared. It gives nil.
#include "weak_subject.h"

int main(void) {
    run_and_wipe(make_subject);
    Gate *gate = start_cycle_until(HAS_CLOSED);
    CHECK(!weak);
    finish_cycle(gate);
    CHECK(finalized == 1);
}
