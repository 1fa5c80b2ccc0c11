// A handler that has interrupted a loop may call `exit`, though an exit handler then waits for a
// thread that collects.
#include "collect.h"
#include "threading.h"

#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

enum { PATIENCE_SECONDS = 60 };
static pthread_t first_thread, worker;
static atomic_bool is_looping;
static sem_t is_exiting;

static void *interrupt_and_collect(void *unused) {
    while (!is_looping) sched_yield();
    CHECK(pthread_kill(first_thread, SIGUSR1) == 0);
    CHECK(sem_wait(&is_exiting) == 0);
    void *sample = make_shared(new_sample(1));
    collect_and_overwrite();
    return sample;
}

static void join_worker(void) {
    CHECK(sem_post(&is_exiting) == 0);
    CHECK(is_intact(join_thread(worker), 1));
}

// NOLINTNEXTLINE(bugprone-signal-handler): programs do this.
static void leave(int number) { exit(0); }

int main(void) {
    alarm(PATIENCE_SECONDS);
    first_thread = pthread_self();
    CHECK(sem_init(&is_exiting, 0, 0) == 0 && atexit(join_worker) == 0);
    CHECK(signal(SIGUSR1, leave) != SIG_ERR);
    worker = start_thread(interrupt_and_collect, NULL);
    for (;;) is_looping = true;
}
