// Where, apart from the roots, something is kept alive from. With the roots, these reach every
// node.
#ifndef AUTUMN_TOOLS_ORIGINS_H
#define AUTUMN_TOOLS_ORIGINS_H

#include "autumn/analysis/cycles.h"

typedef enum {
    ORIGIN_COUNT,   // An object with a count that no pointer explains.
    ORIGIN_CYCLE,   // A cycle that nothing else holds.
    ORIGIN_NOTHING, // Lost malloc memory, or a dead object.
} OriginKind;

// An origin is one node, or a whole component.
typedef void OriginVisitor(void *context, OriginKind kind, const Node *members, uint32_t count);

// `excluded` may be NULL. Otherwise no node in it may hold one that is not. The result can find the
// cycles of the origins.
Cycles origins_visit(const Graph *graph, const uint64_t *excluded, OriginVisitor *visit,
                     void *context);

// How many of a node's counts are left over if that many edges own it.
uint32_t unexplained_counts(const Graph *graph, Node node, uint32_t owners);

#endif
