// Threads that each take one object's lock once.
#pragma once

#include "../support/cycles.h"

#import <Foundation/Foundation.h>
#include <objc/objc-sync.h>

static const char ABOUT_TO_SLEEP[] = "tail lock: about to sleep";
static const char ABOUT_TO_OPEN[] = "tail lock: about to open";

static id volatile contended;
static _Atomic int newest_contender, got_through;

static inline void *contend(void *unused) {
    newest_contender = gettid();
    CHECK(objc_sync_enter(contended) == OBJC_SYNC_SUCCESS);
    CHECK(objc_sync_exit(contended) == OBJC_SYNC_SUCCESS);
    got_through++;
    return unused;
}

static inline bool is_asleep(int thread) {
    char path[64], state = 0;
    snprintf(path, sizeof path, "/proc/self/task/%d/stat", thread);
    FILE *file = fopen(path, "r");
    CHECK(file != NULL && fscanf(file, "%*d (%*[^)]) %c", &state) == 1);
    fclose(file);
    return state == 'S';
}

// The lock is held. Past the gate, the thread sleeps nowhere but at the lock.
static inline void start_sleeper(void) {
    Gate *gate = gate_at(ABOUT_TO_SLEEP);
    start_thread(contend);
    gate_open(gate_await(gate));
    while (!is_asleep(newest_contender)) sched_yield();
}

static inline bool all_get_through(int count) {
    int milliseconds = getenv("DROPPED_SAFEGUARD") ? 200 : 30000;
    while (got_through < count && milliseconds--) usleep(1000);
    return got_through == count;
}
