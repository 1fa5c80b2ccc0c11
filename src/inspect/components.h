// Strongly connected components: the sets of nodes that all reach each other.
#pragma once

#include "inspect/graph.h"

typedef struct {
    // The nodes, with each component's together. Edges between components lead to later ones.
    Node *members;
    uint32_t member_count;
    // For each node, a number that only its component's members have. Zero if it was left out.
    uint32_t *numbers;
} Components;

// Of the nodes that are not in `excluded`, by the edges that pass the test. It takes linear time.
Components components_find(const Graph *graph, const uint64_t *excluded, EdgeTest *follows);

// The place in `members` just after the component that starts at `start`.
uint32_t component_end(const Components *components, uint32_t start);
// The place of the first member of the component that ends just before `end`.
uint32_t component_start(const Components *components, uint32_t end);
