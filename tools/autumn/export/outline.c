#include "autumn/export/outline.h"

#include "autumn/analysis/classes.h"
#include "autumn/analysis/cycles.h"

static bool holds_any(const Graph *graph, Node node, const uint64_t *targets) {
    FOR_EACH_EDGE(edge, graph, node) {
        if (bit_is_set(targets, edge->target) && edge_holds(graph, edge)) return true;
    }
    return false;
}

static uint64_t *objects_live_or_dead(const Graph *graph) {
    uint64_t *nodes = graph_bits(graph->node_count);
    for (Node node = graph->root_count; node < graph->node_count; node++)
        if (node_kind(graph, node) != NODE_MALLOC) bit_set(nodes, node);
    return nodes;
}

// Later components go first, so what each one holds is settled.
static void add_holders(const Graph *graph, uint64_t *nodes) {
    Components others = components_find(graph, nodes, edge_holds);
    const Node *members = others.members;
    for (uint32_t end = others.member_count, start; end; end = start) {
        start = component_start(&others, end);
        bool is_holder = false;
        for (uint32_t i = start; i < end; i++) is_holder |= holds_any(graph, members[i], nodes);
        for (uint32_t i = start; is_holder && i < end; i++) bit_set(nodes, members[i]);
    }
}

static uint64_t *find_unrelated(const Graph *graph) {
    uint64_t *held = objects_live_or_dead(graph), *holders = objects_live_or_dead(graph);
    graph_spread(graph, held, edge_holds);
    add_holders(graph, holders);
    uint64_t *unrelated = graph_bits(graph->node_count);
    for (Node node = graph->root_count; node < graph->node_count; node++)
        if (!bit_is_set(held, node) && !bit_is_set(holders, node)) bit_set(unrelated, node);
    return unrelated;
}

// Earlier components go first, so each is known to be held, or else is a top.
static uint64_t *find_tops(const Graph *graph, const uint64_t *is_unrelated) {
    uint64_t *held = find_reached(graph, true), *tops = graph_bits(graph->node_count);
    for (size_t word = 0; word <= graph->node_count / 64; word++) held[word] |= is_unrelated[word];
    Components rest = components_find(graph, held, edge_holds);
    for (uint32_t start = 0, end; start < rest.member_count; start = end) {
        end = component_end(&rest, start);
        bool is_held = false;
        // A cycle reads best from the object that owns a container or a block.
        Node top = rest.members[start];
        for (uint32_t i = start; i < end; i++) {
            is_held |= bit_is_set(held, rest.members[i]);
            if (node_kind(graph, rest.members[i]) < node_kind(graph, top)) top = rest.members[i];
        }
        if (!is_held) bit_set(tops, top);
        for (uint32_t i = start; i < end; i++) {
            FOR_EACH_EDGE(edge, graph, rest.members[i]) {
                if (edge_holds(graph, edge)) bit_set(held, edge->target);
            }
        }
    }
    return tops;
}

static uint64_t *find_leaks(const Graph *graph) {
    uint64_t *reached = find_reached(graph, false), *leaks = graph_bits(graph->node_count);
    for (Node node = 0; node < graph->node_count; node++)
        if (node_is_object(graph, node) && !bit_is_set(reached, node)) bit_set(leaks, node);
    return leaks;
}

Outline outline_of(const Graph *graph) {
    uint64_t *is_unrelated = find_unrelated(graph);
    return (Outline){is_unrelated, find_leaks(graph), find_tops(graph, is_unrelated)};
}
