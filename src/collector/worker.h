// The collector's own threads. One starts at its first call and ends when it has been idle for a
// while, so that it never keeps a process alive. All signals are blocked in it.
#pragma once

#include "os/lock.h"

// All zeroes is a worker without a thread.
typedef struct {
    uint32_t state;
    void (*work)(void);
    const char *name;
} Worker;

// Has `work` run at least once from now on. False if no thread could be started.
bool worker_wake(Worker *worker, void (*work)(void), const char *name);
// In the child.
void workers_note_fork(bool parent_had_others);
