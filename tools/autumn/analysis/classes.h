// Nodes by class. Here a class is all the types that have one name, so it may be a kind of block.
#ifndef AUTUMN_TOOLS_CLASSES_H
#define AUTUMN_TOOLS_CLASSES_H

#include "autumn/catalog.h"
#include "inspect/graph.h"

#include <jansson.h>

typedef struct {
    uint64_t objects, bytes;
} Tally;

typedef struct {
    const char *name;
    uint32_t number; // Its place in the catalog.
} NamedClass;

typedef struct {
    const Graph *graph;
    Catalog all;
    NamedClass **by_type;
} Classes;

Classes classes_of(const Graph *graph);

// A class is named when it is first asked for, since a block's name needs the program's symbols.
const NamedClass *class_of(Classes *classes, Node node);

static inline bool graph_is_collected(const Graph *graph) {
    return graph->header->flags & SNAPSHOT_IS_COLLECTED;
}

// It is being deallocated, or is a zombie.
static inline bool node_is_dead(const Graph *graph, Node node) {
    return !graph->counts[node] && !graph_is_collected(graph) && node >= graph->root_count &&
           node_kind(graph, node) != NODE_MALLOC;
}

// It is alive, and neither a root nor malloc's.
static inline bool node_is_object(const Graph *graph, Node node) {
    return node >= graph->root_count && node_kind(graph, node) != NODE_MALLOC &&
           !node_is_dead(graph, node);
}

// malloc's blocks add only their bytes.
static inline void tally_add(Tally *tally, const Graph *graph, Node node) {
    tally->objects += node_kind(graph, node) != NODE_MALLOC;
    tally->bytes += node_size(graph, node);
}

static inline void tally_merge(Tally *sum, Tally part) {
    sum->objects += part.objects;
    sum->bytes += part.bytes;
}

json_t *json_of_tally(Tally tally);

#endif
