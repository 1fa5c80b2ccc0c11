// A thread's argument is held until the thread has it, and its result until it is joined.
#include "support/subject.h"
#include "support/workload.h"

#include <threads.h>

enum { THREADS = 16 };
static pthread_t threads[THREADS];
static atomic_int finished;

static void *check_argument(void *list) {
    check_list(list, KB);
    Cell *result = new_list(2 * KB);
    finished++;
    if (finished % 2) pthread_exit(result);
    return result;
}

static void start_all(void) {
    for (int i = 0; i < THREADS; i++) threads[i] = start_thread(check_argument, new_list(KB));
}

static void *return_subject(void *unused) {
    (void)unused;
    void *result = make_shared(new_subject());
    finished++;
    return result;
}

static void allow_cancellation(void *unused) { pthread_testcancel(); }

static void *return_subject_cancelled(void *unused) {
    static pthread_key_t key;
    CHECK(!pthread_key_create(&key, allow_cancellation) && !pthread_setspecific(key, &key));
    void *result = return_subject(unused);
    CHECK(pthread_cancel(pthread_self()) == 0);
    return result;
}

static void start_returning(void *(*routine)(void *)) {
    finished = 0;
    threads[0] = start_thread(routine, NULL);
    wait_until(&finished, 1);
}

static void start_one(void) { start_returning(return_subject); }
static void start_cancelled(void) { start_returning(return_subject_cancelled); }

static void join_one(void) { CHECK(is_intact(join_thread(threads[0]), SUBJECT_SEED)); }
static void join_without_result(void) { CHECK(pthread_join(threads[0], NULL) == 0); }

#ifdef __GLIBC__
static void join_by_clock(void) {
    CHECK(pthread_clockjoin_np(threads[0], NULL, CLOCK_MONOTONIC, NULL) == 0);
}
#endif

static int check_c11_argument(void *list) {
    check_list(list, KB);
    return 7;
}

static thrd_t c11_thread;
static void start_c11(void) {
    CHECK(thrd_create(&c11_thread, check_c11_argument, new_list(KB)) == thrd_success);
}

int main(void) {
    for (long round = scaled(5, 200); round > 0; round--) {
        finished = 0;
        run_and_wipe(start_all);
        run_and_wipe(start_c11);
        collect_and_overwrite();
        wait_until(&finished, THREADS);
        collect_and_overwrite();
        for (int i = 0; i < THREADS; i++) check_list(join_thread(threads[i]), 2 * KB);
        int result;
        CHECK(thrd_join(c11_thread, &result) == thrd_success && result == 7);
    }
    check_holder(start_one, join_one);
    check_holder(start_one, join_without_result);
    check_holder(start_cancelled, join_one);
#ifdef __GLIBC__
    check_holder(start_one, join_by_clock);
#endif
}
