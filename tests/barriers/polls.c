// A collection ends although a thread spins, whatever the shape of its loop.
#include "collect.h"

#include <pthread.h>
#include <stdatomic.h>

static atomic_bool has_started, may_stop;
static volatile int choice;

__attribute__((always_inline)) static inline bool goes_on(void) {
    has_started = true;
    return !may_stop;
}

static void plain_loop(void) {
    while (goes_on()) continue;
}

static void loop_with_two_entrances(void) {
    if (choice) goto second;
first:
    choice = 1;
second:
    if (goes_on()) goto first;
}

static void computed_goto(void) {
    static void *const volatile labels[] = {&&stop, &&again};
again:
    goto *labels[goes_on()];
stop:
    return;
}

static void switch_loop(void) {
    for (;;) {
        switch (goes_on() ? choice : -1) {
        case -1: return;
        case 0: choice = 1; continue;
        case 1: choice = 2; continue;
        default: choice = 0;
        }
    }
}

static void pong(void);

NOINLINE static void ping(void) {
    if (goes_on()) __attribute__
        ((musttail)) return pong();
}

NOINLINE static void pong(void) { __attribute__((musttail)) return ping(); }

static void tail_calls(void) { ping(); }

// This would take years, and has no loop.
NOINLINE static void branch(int depth) {
    if (depth == 0 || !goes_on()) return;
    branch(depth - 1);
    branch(depth - 1);
    choice = depth;
}

static void recursion(void) { branch(60); }

static void *hold_and_spin(void *spin) {
    void *sample = new_sample(1);
    ((void (*)(void))spin)();
    overwrite_freed_memory();
    CHECK(is_intact(sample, 1));
    return NULL;
}

int main(void) {
    alarm(60);
    void (*const spins[])(void) = {
        plain_loop, loop_with_two_entrances, computed_goto, switch_loop, tail_calls, recursion};
    for (size_t i = 0; i < sizeof spins / sizeof *spins; i++) {
        has_started = may_stop = false;
        pthread_t thread;
        CHECK(pthread_create(&thread, NULL, hold_and_spin, (void *)spins[i]) == 0);
        while (!has_started) usleep(100);
        autumn_gc_collect(AUTUMN_GC_FULL);
        may_stop = true;
        CHECK(pthread_join(thread, NULL) == 0);
    }
    return 0;
}
