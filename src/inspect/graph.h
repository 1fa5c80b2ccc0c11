// The heap graph that every tool works on: a snapshot, mapped into memory.
//
// This file and components.h also serve the `autumn` command, and a frozen copy of a process. So
// they need nothing of the runtime, and never call malloc.
#pragma once

#include "inspect/format.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const SnapshotHeader *header;
    uint32_t node_count, root_count, edge_count;
    uint32_t type_count, image_count, frame_count, content_count;
    const Type *types;
    const uint64_t *addresses;
    const uint32_t *node_types, *sizes, *counts, *first_edges;
    const uint32_t *birthplaces; // NULL if allocations were not recorded.
    const Edge *edges;
    const Image *images;
    const Frame *frames;
    const Content *contents;
    const char *names;
    // A bit for each node: strong edges do not account for all that may be holding it.
    uint64_t *has_other_holders;
} Graph;

// Returns NULL, or what is wrong with the file. After success every index in the graph is in range.
const char *graph_open(Graph *graph, int file);

// Zeroed working memory, which takes room only where it is touched. A program that links this file
// defines the last function, which is called when there is none.
void *graph_array(size_t count, size_t size);
void graph_free_array(void *array, size_t count, size_t size);
_Noreturn void graph_out_of_memory(size_t size);

static inline bool bit_is_set(const uint64_t *bits, size_t index) {
    return bits[index / 64] >> index % 64 & 1;
}

static inline void bit_set(uint64_t *bits, size_t index) {
    bits[index / 64] |= UINT64_C(1) << index % 64;
}

static inline uint64_t *graph_bits(size_t count) {
    return graph_array(count / 64 + 1, sizeof(uint64_t));
}

static inline const char *graph_name(const Graph *graph, Name name) { return graph->names + name; }

static inline const Type *node_type(const Graph *graph, Node node) {
    return &graph->types[graph->node_types[node]];
}

static inline NodeKind node_kind(const Graph *graph, Node node) {
    return node_type(graph, node)->kind;
}

static inline uint64_t node_size(const Graph *graph, Node node) {
    return (uint64_t)graph->sizes[node] * SIZE_UNIT;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the edge is declared here.
#define FOR_EACH_EDGE(edge, graph, node)                                                           \
    for (const Edge *edge = (graph)->edges + (graph)->first_edges[node],                           \
                    *edge##_end = (graph)->edges + (graph)->first_edges[(node) + 1];               \
         edge < edge##_end; edge++)
// NOLINTEND(bugprone-macro-parentheses)

// Whether an edge may be what keeps its target alive. Where strong edges account for a whole count,
// no other pointer can own the object, so stale words and unretained pointers hide no leak.
static inline bool edge_holds(const Graph *graph, const Edge *edge) {
    return edge->strength == STRENGTH_STRONG ||
           (edge->strength != STRENGTH_WEAK && bit_is_set(graph->has_other_holders, edge->target));
}

static inline bool edge_is_pointer(const Graph *unused, const Edge *edge) {
    (void)unused;
    return edge->strength != STRENGTH_WEAK;
}

typedef bool EdgeTest(const Graph *graph, const Edge *edge);

// Adds to the set `reached` all that its members reach by edges that pass the test.
void graph_spread(const Graph *graph, uint64_t *reached, EdgeTest *follows);
