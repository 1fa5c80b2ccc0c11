// Which memory is threads' stacks, and which parts of that are dead. Whatever cannot be told for
// certain is left unclaimed, and so is scanned whole.
#pragma once

#include "inspect/capture/regions.h"
#include "inspect/freeze/freeze.h"

// Claims the dead part of a thread's stack, and gives the rest, which may be empty.
Extent stack_in_use(const Freeze *freeze, const Thread *thread);
// The C library keeps the stacks of threads that have ended, with all their stale words.
void stacks_claim_spare(const Freeze *freeze);
