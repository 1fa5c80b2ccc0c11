// What each object retains: all that would be freed if it were.
#ifndef AUTUMN_TOOLS_DOMINATORS_H
#define AUTUMN_TOOLS_DOMINATORS_H

#include "autumn/analysis/classes.h"

// Places are in the order of a depth-first search from place zero, which stands above all the roots
// and origins. A dominator has a lower place than what it dominates.
typedef struct {
    uint32_t count; // Of places.
    Node *nodes;
    uint32_t *dominators;
    Tally *retained; // With the node itself.
} Dominators;

// It takes O(edges log nodes) time, and does not recurse.
Dominators dominators_of(const Graph *graph);

// By class number: what the instances retain, counting nothing twice. It names all the classes.
Tally *retained_by_class(const Dominators *dominators, Classes *classes);

#endif
