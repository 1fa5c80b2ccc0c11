// The barrier stage calls these in place of the C library's thread functions, as foreign code.
#include "collector/barrier.h"
#include "collector/crossing.h"
#include "collector/holds.h"

#include <autumn/gc.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

typedef struct {
    void *(*routine)(void *);
    void *argument;
} Start;

// A handler for pthread_cleanup_push, since musl's pthread_exit unwinds no scopes.
static void finish_start(void *start) {
    autumn_gc_release(((Start *)start)->argument);
    free(start);
}

static Start *prepare_start(void *(*routine)(void *), void *argument) {
    Start *start = malloc(sizeof *start);
    if (!start) return NULL;
    *start = (Start){routine, argument};
    autumn_gc_retain(argument);
    return start;
}

// NULL, the result that this thread has left on hold, or DETACHED. An ending thread and one that
// detaches it both swap this, and the later of them lets the result go.
static _Thread_local void *ending;
#define DETACHED ((void *)1)

// In glibc and musl a thread's initial-exec variables lie at a fixed distance from its identifier,
// and are set up by its creator. They last until it is joined, or is both detached and over.
// ThreadSanitizer believes that the thread writes them as it starts.
__attribute__((disable_sanitizer_instrumentation)) static void *mark_detached(pthread_t thread) {
    uintptr_t distance = (uintptr_t)&ending - (uintptr_t)pthread_self();
    return exchange((void **)((uintptr_t)thread + distance), DETACHED);
}

static void let_result_go(pthread_t thread, void *result) {
    autumn_gc_release(hold_take((uintptr_t)thread, result));
}

static bool is_joinable(void) {
    pthread_attr_t attributes;
    int state = PTHREAD_CREATE_JOINABLE;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getdetachstate(&attributes, &state);
        pthread_attr_destroy(&attributes);
    }
    return state == PTHREAD_CREATE_JOINABLE;
}

static void hold_until_joined(void *result) {
    if (!window_holds((uintptr_t)result) || !is_joinable()) return;
    // POSIX says that an ending thread does this. Under glibc a key's destructor could be
    // cancelled, and the joiner would then get another result.
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &(int){0});
    PROBE("collector: is joinable");
    hold_add((uintptr_t)pthread_self(), result);
    if (exchange(&ending, result) == DETACHED && SAFEGUARD("notice a late detachment"))
        let_result_go(pthread_self(), result);
}

static void *run_thread(void *context) {
    Start *start = context;
    void *result;
    pthread_cleanup_push(finish_start, start);
    result = start->routine(start->argument);
    hold_until_joined(result);
    pthread_cleanup_pop(true);
    return result;
}

OBJC_PUBLIC int autumn_gc_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                                         void *(*routine)(void *), void *argument) {
    if (runs_counted()) return pthread_create(thread, attributes, routine, argument);
    Start *start = prepare_start(routine, argument);
    if (!start) return EAGAIN;
    int error = pthread_create(thread, attributes, run_thread, start);
    if (error) finish_start(start);
    return error;
}

static int run_c11_thread(void *context) {
    Start *start = context;
    int result;
    pthread_cleanup_push(finish_start, start);
    result = ((thrd_start_t)(void *)start->routine)(start->argument);
    pthread_cleanup_pop(true);
    return result;
}

OBJC_PUBLIC int autumn_gc_thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) {
    if (runs_counted()) return thrd_create(thread, routine, argument);
    Start *start = prepare_start((void *(*)(void *))(void *)routine, argument);
    if (!start) return thrd_nomem;
    int result = thrd_create(thread, run_c11_thread, start);
    if (result != thrd_success) finish_start(start);
    return result;
}

OBJC_PUBLIC _Noreturn void autumn_gc_pthread_exit(void *result) {
    hold_until_joined(result);
    pthread_exit(result);
}

static int finish_join(int error, pthread_t thread, void *result, void **place) {
    if (error) return error;
    if (!window_holds((uintptr_t)result)) return place ? *place = result : NULL, 0;
    PROBE("collector: has joined");
    VISIT_FOR_SCOPE;
    if (place) barrier_store(place, result);
    let_result_go(thread, result);
    return 0;
}

OBJC_PUBLIC int autumn_gc_pthread_join(pthread_t thread, void **place) {
    void *result = NULL;
    int error = pthread_join(thread, &result);
    return finish_join(error, thread, result, place);
}

OBJC_PUBLIC int autumn_gc_pthread_tryjoin_np(pthread_t thread, void **place) {
    void *result = NULL;
    int error = pthread_tryjoin_np(thread, &result);
    return finish_join(error, thread, result, place);
}

OBJC_PUBLIC int autumn_gc_pthread_timedjoin_np(pthread_t thread, void **place,
                                               const struct timespec *deadline) {
    void *result = NULL;
    int error = pthread_timedjoin_np(thread, &result, deadline);
    return finish_join(error, thread, result, place);
}

#ifdef __GLIBC__
OBJC_PUBLIC int autumn_gc_pthread_clockjoin_np(pthread_t thread, void **place, clockid_t clock,
                                               const struct timespec *deadline) {
    void *result = NULL;
    int error = pthread_clockjoin_np(thread, &result, clock, deadline);
    return finish_join(error, thread, result, place);
}
#endif

OBJC_PUBLIC int autumn_gc_pthread_detach(pthread_t thread) {
    void *result = mark_detached(thread);
    // Any other hold under this identifier is an earlier thread's, whose joiner has yet to take it.
    if ((result && result != DETACHED) || !SAFEGUARD("detach only its result"))
        let_result_go(thread, result);
    return pthread_detach(thread);
}

OBJC_PUBLIC int autumn_gc_pthread_setspecific(pthread_key_t key, const void *value) {
    int error = pthread_setspecific(key, value);
    if (!error) hold_thread_value(key, value);
    return error;
}

OBJC_PUBLIC int autumn_gc_tss_set(tss_t key, void *value) {
    int result = tss_set(key, value);
    if (result == thrd_success) hold_thread_value(key, value);
    return result;
}
