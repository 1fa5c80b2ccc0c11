#include "autumn/analysis/origins.h"

#include "autumn/analysis/classes.h"
#include "autumn/progress.h"

// Under the collector a root stands for the external counts.
uint32_t unexplained_counts(const Graph *graph, Node node, uint32_t owners) {
    if (graph_is_collected(graph) || !node_is_object(graph, node)) return 0;
    uint32_t count = graph->counts[node] == COUNT_UNKNOWN ? 1 : graph->counts[node];
    return count > owners ? count - owners : 0;
}

static void visit_counts(const Graph *graph, const uint64_t *excluded, OriginVisitor *visit,
                         void *context) {
    uint32_t *owners = graph_array(graph->node_count, sizeof *owners);
    for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        owners[edge->target] += edge_owns(graph, edge);
    for (Node node = graph->root_count; node < graph->node_count; node++)
        if (!(excluded && bit_is_set(excluded, node)) &&
            unexplained_counts(graph, node, owners[node]))
            visit(context, ORIGIN_COUNT, &node, 1);
    graph_free_array(owners, graph->node_count, sizeof *owners);
}

// Holders come first, so `is_held` is complete for a component when its turn comes.
static void visit_component(Cycles *cycles, const Node *members, uint32_t count, uint64_t *is_held,
                            OriginVisitor *visit, void *context) {
    const Graph *graph = cycles->graph;
    bool is_origin = true, has_object = false;
    for (uint32_t i = 0; i < count; i++) {
        is_origin &= !bit_is_set(is_held, members[i]);
        has_object |= node_is_object(graph, members[i]);
    }
    bool has_owner = false;
    for (uint32_t i = 0; i < count; i++) {
        FOR_EACH_EDGE(edge, graph, members[i]) {
            if (!edge_owns(graph, edge)) continue;
            bit_set(is_held, edge->target);
            has_owner |= edge->target == members[0];
        }
    }
    // An object that has no owner at all has been visited for its count.
    if (!is_origin || (has_object && !has_owner && !graph_is_collected(graph))) return;
    bool is_cycle = has_object && (count > 1 || cycles_find_through(cycles, members[0]));
    visit(context,
          is_cycle     ? ORIGIN_CYCLE
          : has_object ? ORIGIN_COUNT
                       : ORIGIN_NOTHING,
          members, count);
}

Cycles origins_visit(const Graph *graph, const uint64_t *excluded, OriginVisitor *visit,
                     void *context) {
    visit_counts(graph, excluded, visit, context);
    uint64_t *skipped = find_reached(graph, true), *is_held = graph_bits(graph->node_count);
    for (size_t i = 0; excluded && i <= graph->node_count / 64; i++) skipped[i] |= excluded[i];
    Cycles cycles = cycles_among(graph, skipped);
    const Components *components = &cycles.components;
    progress_begin("finding what no root holds", components->member_count);
    for (uint32_t start = 0, end; start < components->member_count; start = end) {
        progress_reach(start);
        end = component_end(components, start);
        visit_component(&cycles, components->members + start, end - start, is_held, visit, context);
    }
    return cycles;
}
