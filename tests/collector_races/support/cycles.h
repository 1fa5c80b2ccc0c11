// Steps one cycle, which runs on a thread of its own, from probe point to probe point.
#pragma once

#include "collect.h"
#include "gates.h"

#include <pthread.h>
#include <sched.h>

static const char BEFORE_A_ROUND[] = "collector: before a round";
static const char BEFORE_CLEARING_LINKS[] = "collector: before clearing links";
static const char HAS_CLOSED[] = "collector: has closed";
static const char BEFORE_THE_END[] = "collector: before the end";
// In each handshake the cycle's thread first asks every thread, and then seizes itself.
static const char HAS_SEIZED[] = "collector: has seized a thread";

static pthread_t cycle_thread;

static inline pthread_t start_thread(void *(*body)(void *)) {
    static pthread_t thread; // Giving out a stack address would shade what lies near it.
    CHECK(pthread_create(&thread, NULL, body, NULL) == 0);
    return thread;
}

static inline void *run_cycle(void *unused) {
    const char *kind = getenv("CYCLE");
    CHECK(kind != NULL);
    autumn_gc_collect(strcmp(kind, "young") == 0 ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
    return NULL;
}

static inline Gate *start_cycle_until(const char *point) {
    Gate *gate = gate_at(point);
    cycle_thread = start_thread(run_cycle);
    return gate_await(gate);
}

static inline Gate *go_on_until(Gate *gate, const char *point) {
    return gate_advance(gate, gate_at(point));
}

// Leaves the calling thread met in the next handshake, and the collector still inside that.
static inline Gate *go_on_until_met(Gate *gate) {
    gate = go_on_until(gate, HAS_SEIZED);
    sched_yield(); // A thread answers before it makes a foreign call.
    return gate;
}

static inline void finish_cycle(Gate *gate) {
    gate_open(gate);
    CHECK(pthread_join(cycle_thread, NULL) == 0);
}

// A scanned block with one pointer.
typedef struct {
    void *volatile contents;
} Box;

static inline Box *new_box(void *contents) {
    Box *box = autumn_gc_allocate(sizeof *box);
    CHECK(box != NULL);
    box->contents = contents;
    return box;
}

static inline void *take_from(Box *box) {
    void *contents = box->contents;
    box->contents = NULL;
    return contents;
}

enum { SEED = 7 };

// Both blocks are shared and unmarked.
NOINLINE __attribute__((unused)) static Box *new_boxed_sample(void) {
    return make_shared(new_box(new_sample(SEED)));
}

static inline void wipe_dead_frames(void) { objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK); }
