// The graph that a frozen copy is building: its names, types and nodes, and the way from any
// address to its node. Writing it out makes a snapshot.
#pragma once

#include "inspect/capture/regions.h"
#include "inspect/format.h"

typedef struct {
    Array types, addresses, node_types, sizes, counts, first_edges;
    Array images, contents, names;
    SnapshotHeader header;
    Node first_malloc_block;
} Draft;
INTERNAL Draft draft;

void draft_open(int file);

__attribute__((format(printf, 1, 2))) Name draft_add_name(const char *format, ...);
uint32_t draft_add_type(Type type);

// A root has no size. A block's extent includes the header of the next one, if that has any. The
// blocks within a page are added together, and in order.
Node draft_add_node(uint32_t type, Extent extent, uint32_t count);

static inline Node draft_node_count(void) { return draft.addresses.count; }

static inline uintptr_t draft_address(Node node) {
    return ((const uint64_t *)draft.addresses.items)[node];
}

static inline uint32_t draft_type(Node node) {
    return ((const uint32_t *)draft.node_types.items)[node];
}

static inline NodeKind draft_kind(Node node) {
    return ((const Type *)draft.types.items)[draft_type(node)].kind;
}

// The bytes that belong to the program.
Extent draft_contents(Node node);
// The block that any word points into, or NO_NODE.
Node draft_node_at(uintptr_t word);

// Writes a section and frees its array, since the file may be in memory too. The counts and the
// birthplaces must go so before any edge is added.
void draft_move_out(Section section, Array *array, size_t item_size);

// Each node's edges are added in turn, once all nodes are known.
void draft_start_edges(void);
void draft_add_edge(Edge edge);

void draft_close(void);
