// How a viewer, which starts from one root, is to show a graph.
#ifndef AUTUMN_TOOLS_EXPORT_OUTLINE_H
#define AUTUMN_TOOLS_EXPORT_OUTLINE_H

#include "inspect/graph.h"

// Each array has a bit for each node.
typedef struct {
    // The malloc blocks that no object holds, and that hold none.
    uint64_t *is_unrelated;
    uint64_t *is_leaked;
    // As few nodes as hold all the others that no root does, unrelated ones apart.
    uint64_t *is_top;
} Outline;

Outline outline_of(const Graph *graph);

#endif
