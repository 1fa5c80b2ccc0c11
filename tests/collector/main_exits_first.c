// After `main` has ended by `pthread_exit`, the others collect on, and the process ends with the
// last of them: the collector's own threads do not keep it.
#include "support/workload.h"

static pthread_t main_thread;
static Cell *volatile global;
static Watch *on_main_stack;

static void *outlive_main(void *unused) {
    join_thread(main_thread);
    make_shared_garbage(32 * MB);
    CHECK(is_reclaimed(on_main_stack));
    check_list(global, MB);
    return unused;
}

static void say_goodbye(void) {
    collect_and_overwrite();
    check_list(global, MB);
    fputs("goodbye", stderr);
}

static void end_main(void) {
    alarm(20);
    atexit(say_goodbye);
    void *volatile block = new_sample(1);
    on_main_stack = watch(block);
    global = new_list(MB);
    make_shared_garbage(32 * MB);
    CHECK(shared_collections() > 0);
    main_thread = pthread_self();
    start_thread(outlive_main, NULL);
    pthread_exit(NULL);
}

int main(void) {
#ifndef __GLIBC__ // In a child of fork, musl 1.2.3 never sees the first thread end.
    end_main();
#endif
    Outcome outcome = run_in_child(end_main);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0);
    CHECK_TEXT(outcome.errors, "goodbye");
}
