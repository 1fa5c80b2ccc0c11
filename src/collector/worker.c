#include "collector/worker.h"

#include "os/signals.h"
#include "os/system.h"
#include "os/thread_sanitizer.h"

#include <pthread.h>

enum { ABSENT, IDLE, CALLED };
enum { PATIENCE_MILLISECONDS = 500 };

static bool any_has_started, are_forbidden;

static void *serve(void *context) {
    Worker *worker = context;
    pthread_setname_np(pthread_self(), worker->name);
    for (uint32_t idle = IDLE; !compare_and_swap(&worker->state, &idle, ABSENT); idle = IDLE) {
        (void)exchange(&worker->state, IDLE);
        worker->work();
        futex_wait(&worker->state, IDLE, PATIENCE_MILLISECONDS);
    }
    return NULL;
}

// ThreadSanitizer ends a child that starts a thread, if its parent had several.
void workers_note_fork(bool parent_had_others) {
    are_forbidden |= has_thread_sanitizer() && (parent_had_others || any_has_started);
}

bool worker_wake(Worker *worker, void (*work)(void), const char *name) {
    if (UNLIKELY(are_forbidden)) return false;
    uint32_t before = exchange(&worker->state, CALLED);
    if (before == IDLE) futex_wake(&worker->state, 1);
    if (before != ABSENT) return true;
    KEEP_ERRNO;
    BLOCK_SIGNALS_FOR_SCOPE;
    worker->work = work;
    worker->name = name;
    store_relaxed(&any_has_started, true);
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve, worker) == 0) return pthread_detach(thread), true;
    store_release(&worker->state, ABSENT);
    return false;
}
