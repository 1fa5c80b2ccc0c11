// Boehm's finalizers, which run on program threads. Those of objects are in mortals.h.
#pragma once

#include "collector/records.h"

// By a running thread.
void finalizer_set(uintptr_t block, Finalizer **finalizer, void **data, FinalizerOrder order);

// By the thread that runs the cycle, once marking is closed, for the white blocks that have one.
void finalizers_select(Marker *marker, List finalizable);

// The rest are for a running thread.
bool finalizers_await_program(void);
// Returns how many ran.
int finalizers_run_for_program(void);

// On the stack, it keeps the block and the data alive. With no function, the block is an object.
typedef struct {
    Finalizer *finalizer;
    void *block, *data;
} FinalizerCall;
void finalizer_run(FinalizerCall call);
