// A weak load reads its referent before the reference is cleared, and the referent's state after
// it was kept for its finalizer, when it is no longer white. It gives nil.
#include "weak_subject.h"

static void *load(void *unused) {
    CHECK(!weak);
    return NULL;
}

int main(void) {
    run_and_wipe(make_subject);
    Gate *gate = start_cycle_until(HAS_CLOSED);
    Gate *loading = gate_at("collector: weak load has read the block");
    pthread_t loader = start_thread(load);
    gate_await(loading);
    gate = go_on_until(gate, BEFORE_THE_END);
    gate_open(loading);
    CHECK(pthread_join(loader, NULL) == 0);
    finish_cycle(gate);
    CHECK(finalized == 1);
}
