// Deallocating an object that others still hold or point to, which is how a cycle is broken.
//
// Its -dealloc runs and its ivars go as usual, but its memory stays until the last release. It has
// then ended: it answers every message as nil does, or stops the program if no collection is open.
// The objects here are no blocks, and their classes keep their counts in the header.
#pragma once

#include "runtime/class.h"

// Around each collection of cycles, and so around the calls below.
void early_end_open(void);
void early_end_close(void);
unsigned early_end_open_count(void);

// The caller gives up a reference, and the object is awaited.
void end_early(id object);
// If the object dies from now on, however late and on whichever thread, its memory stays.
void early_end_await(id object);
// Once for each awaited object. True if it has ended, and the caller then has a reference.
bool early_end_claim(id object);

// For object_dispose, once the ivars are gone. False if the memory is to be freed.
bool early_end_keeps(id object);
