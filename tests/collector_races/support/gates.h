// Gates stop threads at the checked library's probe points. They are built without --gc, because
// collected code would answer the collector in the middle of the step that is being held up.
#pragma once

#include <semaphore.h>
#include <stdbool.h>

typedef struct {
    const char *point;
    _Atomic int arrivals_left;
    _Atomic bool is_holding;
    sem_t has_stopped, may_go_on;
} Gate;

// Stops whichever thread makes the Nth arrival at the point from now on, counting from one.
Gate *gate_at_arrival(const char *point, int arrival);
static inline Gate *gate_at(const char *point) { return gate_at_arrival(point, 1); }

// Returns the gate once a thread has stopped there.
Gate *gate_await(Gate *gate);
void gate_open(Gate *gate);
// Opens one gate and awaits another. The caller is away for all of that time.
Gate *gate_advance(Gate *gate, Gate *next);
// The gate opens by itself if the calling thread has to wait while another is stopped there.
void gate_open_when_waiting(Gate *gate);
