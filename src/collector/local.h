// Local collection. The thread is running or seized.
#pragma once

#include "collector/mutator.h"

// The thread's stack bounds must be current. Afterwards it owns no span, and so no local block.
void local_collect(Mutator *mutator);
// The same, when it is the thread's own idea.
void local_collect_own(Mutator *me);
// For a thread that can reach nothing any more.
void local_abandon(Mutator *mutator);

// Allocated since the last local collection.
size_t local_bytes(const Mutator *mutator);
