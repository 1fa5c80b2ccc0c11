#include "foreign.h"

#include "check.h"

#include <autumn/boehm/gc.h>
#include <pthread.h>

static void *kept;

void keep_innermost(void *outer) { kept = **(void ***)outer; }

void *kept_innermost(void) { return kept; }

void add_roots_as_foreign_code(void *start, void *end) { GC_add_roots(start, end); }

static void (*delayed_callback)(void);

static void *wait_and_call(void *signal) {
    CHECK(sem_wait(signal) == 0);
    delayed_callback();
    return NULL;
}

void call_when_posted(sem_t *signal, void (*callback)(void)) {
    delayed_callback = callback;
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, wait_and_call, signal) == 0);
    pthread_detach(thread);
}
