// A thread may end by `pthread_exit` or cancellation. Its cleanup handlers still have their blocks,
// and afterwards its stack holds nothing and the collector no longer meets it.
#include "support/workload.h"

static atomic_int stage;
static Watch *watched;

static void clean_up(void *list) {
    collect_and_overwrite();
    check_list(list, KB);
    stage = 2;
}

static void by_exit(void) { pthread_exit(NULL); }
static int compare_and_exit(const void *left, const void *right) { pthread_exit(NULL); }
static void by_exit_from_callback(void) { qsort(new_sample(1), 2, 8, compare_and_exit); }

static void by_cancellation_asleep(void) {
    for (;;) pause();
}

static void by_cancellation_at_work(void) {
    for (;;) {
        make_shared_garbage(64 * KB);
        autumn_gc_collect(AUTUMN_GC_YOUNG);
        pthread_testcancel();
    }
}

static void *run(void *ending) {
    Cell *list = new_list(KB);
    watched = watch(list);
    pthread_cleanup_push(clean_up, list);
    stage = 1;
    ((void (*)(void))ending)();
    pthread_cleanup_pop(false);
    return NULL;
}

static void check_ending(void (*ending)(void), bool is_cancelled) {
    stage = 0;
    pthread_t thread = start_thread(run, (void *)ending);
    wait_until(&stage, 1);
    collect_and_overwrite();
    if (is_cancelled) CHECK(pthread_cancel(thread) == 0);
    CHECK(join_thread(thread) == (is_cancelled ? PTHREAD_CANCELED : NULL));
    CHECK(stage == 2 && is_reclaimed(watched));
    CHECK(statistics().threads == 1);
}

int main(void) {
    alarm(100);
    for (long round = scaled(3, 100); round > 0; round--) {
        check_ending(by_exit, false);
        check_ending(by_exit_from_callback, false);
        // ThreadSanitizer sees no more synchronization by a thread that is cancelled in `pause`.
        if (!__has_feature(thread_sanitizer)) check_ending(by_cancellation_asleep, true);
        check_ending(by_cancellation_at_work, true);
    }
}
