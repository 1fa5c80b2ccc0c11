// The C library has joined a thread, and the joiner has yet to take its result. Meanwhile a new
// thread gets the same identifier and is detached.
#include "../support/cycles.h"

static Hidden result;
static void *joined;
static pthread_t first;

static void *return_sample(void *unused) {
    void *sample = new_sample(SEED);
    result = hide(sample);
    return sample;
}

static void *join_first(void *unused) {
    first = start_thread(return_sample);
    CHECK(pthread_join(first, &joined) == 0);
    return NULL;
}

static void *return_nothing(void *unused) { return NULL; }

static void check_hold(void) { CHECK(autumn_gc_retain_count(reveal(result)) == 1); }

int main(void) {
    Gate *gate = gate_at("collector: has joined");
    pthread_t joiner;
    CHECK(pthread_create(&joiner, NULL, join_first, NULL) == 0);
    gate_await(gate);
    pthread_t second = start_thread(return_nothing);
    CHECK(pthread_equal(second, first));
    CHECK(pthread_detach(second) == 0);
    run_and_wipe(check_hold);

    collect_and_overwrite();
    gate_open(gate);
    CHECK(pthread_join(joiner, NULL) == 0);
    CHECK(is_intact(joined, SEED) && autumn_gc_retain_count(joined) == 0);
}
