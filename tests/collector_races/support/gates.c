#include "gates.h"

#include "check.h"

// From src/os/checked.h.
extern void (*autumn_test_probe)(const char *point);
extern const char *autumn_test_dropped_safeguard;

enum { MOST_GATES = 64, PATIENCE_SECONDS = 60 };

static Gate gates[MOST_GATES];
static _Atomic int gate_count;
static _Thread_local Gate *opened_by_waiting;

Gate *gate_at_arrival(const char *point, int arrival) {
    CHECK(gate_count < MOST_GATES);
    Gate *gate = &gates[gate_count];
    gate->point = point;
    gate->arrivals_left = arrival;
    sem_init(&gate->has_stopped, 0, 0);
    sem_init(&gate->may_go_on, 0, 0);
    gate_count++;
    return gate;
}

Gate *gate_await(Gate *gate) {
    CHECK(sem_wait(&gate->has_stopped) == 0);
    return gate;
}

void gate_open(Gate *gate) {
    gate->is_holding = false;
    sem_post(&gate->may_go_on);
}

Gate *gate_advance(Gate *gate, Gate *next) {
    gate_open(gate);
    return gate_await(next);
}

void gate_open_when_waiting(Gate *gate) { opened_by_waiting = gate; }

static void on_probe(const char *point) {
    if (opened_by_waiting && opened_by_waiting->is_holding && strcmp(point, "waiting") == 0)
        gate_open(opened_by_waiting);
    for (Gate *gate = gates, *end = gates + gate_count; gate < end; gate++) {
        if (strcmp(point, gate->point) != 0 || --gate->arrivals_left != 0) continue;
        gate->is_holding = true;
        sem_post(&gate->has_stopped);
        CHECK(sem_wait(&gate->may_go_on) == 0);
    }
}

__attribute__((constructor)) static void install(void) {
    alarm(PATIENCE_SECONDS);
    autumn_test_probe = on_probe;
    autumn_test_dropped_safeguard = getenv("DROPPED_SAFEGUARD");
}
