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

// Keeps a detachment from falling between a thread's finding that it is joinable and its hold,
// which nothing would then take. It is no Lock, since the C library calls malloc and free under it.
static Mutex detaching;

static void after_fork_in_child(void) { detaching = (Mutex){0}; }

AT_START(LAYER_COLLECTOR) void prepare_detaching_for_fork(void) {
    pthread_atfork(NULL, NULL, after_fork_in_child);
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
    if (!window_holds((uintptr_t)result)) return;
    mutex_lock(&detaching);
    if (is_joinable()) {
        PROBE("collector: is joinable");
        hold_add((uintptr_t)pthread_self(), result);
    }
    mutex_unlock(&detaching);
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
    VISIT_FOR_SCOPE;
    if (place) barrier_store(place, result);
    autumn_gc_release(hold_take((uintptr_t)thread, result));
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

OBJC_PUBLIC int autumn_gc_pthread_detach(pthread_t thread) {
    if (runs_counted()) return pthread_detach(thread);
    if (SAFEGUARD("detach before or after the hold")) mutex_lock(&detaching);
    // Afterwards the identifier may already be another thread's.
    void *result = hold_take((uintptr_t)thread, NULL);
    int error = pthread_detach(thread);
    mutex_unlock(&detaching);
    autumn_gc_release(result);
    return error;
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
