// The graph backwards: for each node, those that have an edge which holds it.
#ifndef AUTUMN_TOOLS_HOLDERS_H
#define AUTUMN_TOOLS_HOLDERS_H

#include "inspect/graph.h"

// A node's holders are from `nodes[first[node]]` up to `nodes[first[node + 1]]`.
typedef struct {
    uint32_t *first;
    Node *nodes;
} Holders;

Holders holders_of(const Graph *graph);
void holders_free(const Graph *graph, Holders holders);

#endif
