// What the roots do not reach, and the cycles in it.
#ifndef AUTUMN_TOOLS_CYCLES_H
#define AUTUMN_TOOLS_CYCLES_H

#include "autumn/analysis/path.h"
#include "inspect/components.h"

// Whether an edge may own its target. One that is declared to own nothing is taken at its word.
bool edge_owns(const Graph *graph, const Edge *edge);

// The set of the roots and all that they hold.
uint64_t *find_reached(const Graph *graph, bool from_external_counts);

typedef struct {
    const Graph *graph;
    Components components; // By edge_owns.
    Node *parents;
    // The cycle that was last found: its nodes in order, and whether all its edges are strong.
    Node *nodes;
    uint32_t length;
    bool is_certain;
} Cycles;

Cycles cycles_among(const Graph *graph, const uint64_t *excluded);

// Finds the shortest cycle through a node, of strong edges if there is one. It takes time in
// proportion to the node's component.
bool cycles_find_through(Cycles *cycles, Node start);

// The step from `nodes[index]`.
Step cycles_step(const Cycles *cycles, uint32_t index);

// The whole cycle, from `nodes[first]` round to it.
Path cycles_path(const Cycles *cycles, uint32_t first, Trail *trail);

#endif
