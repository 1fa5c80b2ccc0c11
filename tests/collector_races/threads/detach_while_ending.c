// A thread is detached just after it has found that it is joinable, and so must keep its result.
// The result lives until then, and no longer.
#include "../support/cycles.h"

static Hidden result;
static Watch *watched;

static void *return_sample(void *unused) {
    void *sample = new_sample(SEED);
    result = hide(sample);
    return sample;
}

static void inspect_result(void) {
    CHECK(is_intact(reveal(result), SEED));
    watched = watch(reveal(result));
}

int main(void) {
    Gate *gate = gate_at("collector: is joinable");
    pthread_t thread = start_thread(return_sample);
    gate_await(gate);
    collect_and_overwrite();
    run_and_wipe(inspect_result);
    CHECK(pthread_detach(thread) == 0);
    gate_open(gate);
    while (autumn_gc_get_statistics().threads > 1) sched_yield();
    CHECK(is_reclaimed(watched));
}
