// A function's loops, from one depth-first search. Every cycle of blocks holds an edge that the
// search finds leading back, even if the loop has several entrances.
#ifndef AUTUMN_IR_LOOPS_H
#define AUTUMN_IR_LOOPS_H

#include "ir/ir.h"

typedef struct {
    Block block;
    bool leads_back;
    unsigned depth;  // How many loops it is in.
    unsigned extent; // The instructions in the innermost of them, or else in the function.
} Place;

// The blocks that can be reached, each after one that leads to it. Free `items`.
typedef struct {
    Place *items;
    unsigned count;
} Places;

Places find_loops(Value function);

#endif
