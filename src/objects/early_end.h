// Deallocating an object that others still hold or point to, which is how a cycle is broken.
//
// Its -dealloc runs and its ivars go as usual, but its memory stays until the last release. Until
// then it answers every message as nil does.
#pragma once

#include "runtime/class.h"

// The caller has a reference, and still has it afterwards. The class keeps its count in the header.
void end_early(id object);

// For object_dispose, once the ivars are gone. False if the memory is to be freed.
bool early_end_keeps(id object);
