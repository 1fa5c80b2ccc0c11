// Finalizers: which are due, and who runs them. Those of objects run on a thread of the collector's
// or on the main one. Boehm's run on program threads.
#pragma once

#include "collector/records.h"

// By a running thread.
void finalizer_set(uintptr_t block, Finalizer **finalizer, void **data, FinalizerOrder order);
// Has the `finalize` callback run for an object, once in its life.
void finalizer_add_for_object(uintptr_t block);

// By the thread that runs the cycle, once marking is closed.
void finalizers_select(Marker *marker, List condemned);
// After the cycle.
void finalizers_start(void);

// The rest are for a running thread.
bool finalizers_are_running(void);
bool finalizers_await_program(void);
// Returns how many ran.
int finalizers_run_for_program(void);
// Returns when those of objects that are now due have run, apart from the main thread's on another.
void finalizers_wait(void);
void finalizers_run_for_main_thread(void);

void finalizers_reset_after_fork(void);
