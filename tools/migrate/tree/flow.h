// The paths through a function, as a graph of points.
//
// A block's body counts as run once, where it is written. An exception goes to a handler of the
// same function, or else its path just stops, as it does at a call that never returns.
#ifndef AUTUMN_MIGRATE_FLOW_H
#define AUTUMN_MIGRATE_FLOW_H

#include "migrate/tree/syntax.h"

void flow_trace(Syntax *syntax, Node *function);

// No path leads from a node of this order or later to any use of the variable. A search can stop
// there.
unsigned flow_horizon(const Node *use);

// Given the states in which paths come to a point, as bits, returns those in which they go on.
typedef unsigned long Transfer(const Point *point, unsigned long states, void *context);

// Follows all paths from just after the node, until no point is reached in a new state.
// `transfer` may not start another search.
void flow_follow(Node *start, unsigned long states, Transfer *transfer, void *context);

#endif
