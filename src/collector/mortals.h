// Objects that are to be finalized. They need no record: each is in one queue from when it is
// watched until its finalizer starts. It is shared all that time, so only a cycle can free it, and
// each cycle goes through the queues that may hold a white one before it sweeps.
#pragma once

#include "collector/mutator.h"

// The first guards the objects that no cycle has seen yet, and the second all the others.
INTERNAL Lock new_mortals_lock, mortals_lock;

// Has the `finalize` callback run for an object, once in its life. By a running thread, which may
// be met meanwhile.
void mortal_watch(uintptr_t object);

// The objects whose finalizers are due. They are roots.
void mortals_visit_due(RangeVisitor *visit, void *context);
// By the thread that runs the cycle, once marking is closed. Keeps the dead, and makes them due.
void mortals_select(Marker *marker, bool is_full);
// After the cycle.
void mortals_start_finalizing(void);

// These are for a running thread.
bool mortals_are_being_finalized(void);
// Returns when those that are now due have run, apart from the main thread's on another.
void mortals_wait(void);
void mortals_finalize_for_main_thread(void);

void mortals_reset_after_fork(void);
