// Memory in which foreign code may move pointers. A copy keeps them alive meanwhile, and the memory
// is passed through the barrier afterwards, also if a longjmp or an exception ends the call.
#pragma once

#include "collector/mutator.h"

// A collected block.
typedef struct Exposure {
    struct Exposure *outer;
    void *start;
    size_t size;
    uintptr_t pointers[];
} Exposure;

// All are for a running thread. These add to its exposures. The second needs its stack bounds to be
// current.
void expose_range(Mutator *me, void *start, size_t size);
void expose_argument(Mutator *me, uintptr_t argument);
// For a result that is given to foreign code, and may be a block that was made for it.
void expose_for_life(Mutator *me, uintptr_t word);
// Ends those from `inner` up to, but not including, `outer`.
void exposures_end(const Exposure *inner, const Exposure *outer);
