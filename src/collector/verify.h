// Scribbling on garbage, and verify mode, which looks for pointers to it that the collector does
// not know of. What it finds is reported once, and kept.
#pragma once

#include "collector/mutator.h"

void scribble(const Unit *unit, uintptr_t block);
// Before the thread's spans are given back, and before the sweep.
void scribble_local_garbage(const Mutator *mutator);
void scribble_shared_garbage(void);

// After the thread's roots were published, and after marking is closed.
void verify_local_garbage(Mutator *mutator);
void verify_shared_garbage(Marker *marker);
