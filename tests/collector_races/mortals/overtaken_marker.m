// The finalizing thread passes the place where a cycle is marking the queue of due objects. The
// cycle goes on from the queue's new start, so the rest of the queue stays whole.
#include "holder.h"

enum { HOLDERS = 4000, OVERTAKING = HOLDERS / 2 };
static Hidden last_sample;

static void drop_holders(void) {
    for (int i = 0; i < HOLDERS; i++) last_sample = hide(new_holder()->sample);
}

static void await_start_of(int count) {
    while (started < count) sched_yield();
}

int main(void) {
    run_and_wipe(drop_holders);
    objc_collect(OBJC_FULL_COLLECTION);
    await_start_of(1);

    Gate *gate = start_cycle_until("collector: has visited a packet of a queue");
    allowed = OVERTAKING;
    await_start_of(OVERTAKING + 1);
    // The cycle's thread returns only when the finalizers have run.
    gate_open(go_on_until(gate, BEFORE_THE_END));
    while (autumn_gc_is_collecting()) sched_yield();
    CHECK(is_intact(reveal(last_sample), SEED));
    allowed = HOLDERS;
    CHECK(pthread_join(cycle_thread, NULL) == 0);
    CHECK(finalized == HOLDERS);
}
