// A foreign thread is not met until it first runs collected code, which may be a mere load.
#include "../support/subject.h"
#include "../support/workload.h"
#include "helpers.h"

static void *_Atomic offered;
static atomic_int stage, collections_are_done;

static void offer(void) { offered = new_subject(); }

static void take_and_hold(void) {
    void *block = atomic_exchange(&offered, NULL);
    while (!collections_are_done) continue;
    CHECK(is_intact(block, SUBJECT_SEED));
}

static bool is_taken(void) { return offered == NULL; }

int main(void) {
    static Errand errand = {&stage, take_and_hold};
    pthread_t thread = foreign_start_thread(&errand);
    run_and_wipe(offer);
    check_subject_lives();
    CHECK(statistics().threads == 1);

    stage = 1;
    for (bool (*volatile is_done)(void) = is_taken; !is_done();) usleep(100);
    check_subject_lives();
    CHECK(statistics().threads == 2);

    // It is back in foreign code, whose stack holds nothing.
    collections_are_done = 1;
    wait_until(&stage, 2);
    check_subject_dies();
    stage = 3;
    join_thread(thread);
    CHECK(statistics().threads == 1);
}
