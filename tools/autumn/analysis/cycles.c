#include "autumn/analysis/cycles.h"

#include "autumn/progress.h"

bool edge_owns(const Graph *graph, const Edge *edge) {
    return edge->strength != STRENGTH_UNRETAINED && edge_holds(graph, edge);
}

uint64_t *find_reached(const Graph *graph, bool from_external_counts) {
    progress_begin("following the roots", graph->node_count);
    uint64_t *reached = graph_bits(graph->node_count);
    for (Node root = 0; root < graph->root_count; root++)
        if (from_external_counts || node_kind(graph, root) != NODE_EXTERNAL_COUNTS)
            bit_set(reached, root);
    graph_spread(graph, reached, edge_holds);
    return reached;
}

Cycles cycles_among(const Graph *graph, const uint64_t *excluded) {
    progress_begin("finding cycles", graph->node_count);
    return (Cycles){.graph = graph,
                    .components = components_find(graph, excluded, edge_owns),
                    .parents = graph_array(graph->node_count, sizeof(Node)),
                    .nodes = graph_array(graph->node_count, sizeof(Node))};
}

// A plain word that points into its own block is the inside of a struct, and owns nothing.
static bool may_be_link(const Cycles *cycles, Node from, const Edge *edge) {
    if (edge->strength == STRENGTH_STRONG) return true;
    return !cycles->is_certain && edge_owns(cycles->graph, edge) &&
           (edge->target != from || edge->label != LABEL_WORD);
}

// Breadth first, with `nodes` as the queue. Returns the node that leads back to the start. A parent
// is stored plus one, so that zero is a node that has not been seen.
static Node search(Cycles *cycles, Node start, uint32_t *seen) {
    const uint32_t *numbers = cycles->components.numbers;
    cycles->nodes[0] = start;
    *seen = 1;
    for (uint32_t next = 0; next < *seen; next++) {
        Node node = cycles->nodes[next];
        FOR_EACH_EDGE(edge, cycles->graph, node) {
            if (numbers[edge->target] != numbers[start] || !may_be_link(cycles, node, edge))
                continue;
            if (edge->target == start) return node;
            if (cycles->parents[edge->target]) continue;
            cycles->parents[edge->target] = node + 1;
            cycles->nodes[(*seen)++] = edge->target;
        }
    }
    return NO_NODE;
}

// The cycle's nodes are in the queue in their order, so they can be gathered in place.
static bool find(Cycles *cycles, Node start, bool is_certain) {
    enum { ON_THE_CYCLE = 0 };
    uint32_t seen;
    cycles->is_certain = is_certain;
    Node last = search(cycles, start, &seen);
    for (Node node = last; node != NO_NODE && node != start;) {
        Node parent = cycles->parents[node] - 1;
        cycles->parents[node] = ON_THE_CYCLE;
        node = parent;
    }
    cycles->length = 1;
    for (uint32_t i = 1; i < seen; i++) {
        Node node = cycles->nodes[i];
        if (cycles->parents[node] == ON_THE_CYCLE) cycles->nodes[cycles->length++] = node;
        cycles->parents[node] = 0;
    }
    return last != NO_NODE;
}

bool cycles_find_through(Cycles *cycles, Node start) {
    return find(cycles, start, true) || find(cycles, start, false);
}

Step cycles_step(const Cycles *cycles, uint32_t index) {
    Step step = {cycles->nodes[index], NULL};
    Node target = cycles->nodes[index + 1 == cycles->length ? 0 : index + 1];
    FOR_EACH_EDGE(edge, cycles->graph, step.from) {
        if (edge->target != target || !may_be_link(cycles, step.from, edge)) continue;
        step.edge = edge;
        if (edge->strength == STRENGTH_STRONG) break;
    }
    return step;
}

Path cycles_path(const Cycles *cycles, uint32_t first, Trail *trail) {
    Path path = path_begin(cycles->graph, cycles->nodes[first], cycles->length, trail);
    for (uint64_t i = first; i < (uint64_t)first + cycles->length; i++)
        path_add(&path, cycles_step(cycles, i % cycles->length));
    return path;
}
