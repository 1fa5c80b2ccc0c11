#include "autumn/analysis/holders.h"

#include "autumn/progress.h"

Holders holders_of(const Graph *graph) {
    Holders holders = {graph_array(graph->node_count + UINT64_C(1), sizeof(uint32_t)),
                       graph_array(graph->edge_count, sizeof(Node))};
    progress_begin("finding references", graph->node_count);
    for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        holders.first[edge->target] += edge_holds(graph, edge);
    // Each entry becomes the end of its list, and filling the list brings it back to the start.
    for (Node node = 0; node < graph->node_count; node++)
        holders.first[node + 1] += holders.first[node];
    for (Node node = 0; node < graph->node_count; node++) {
        progress_reach(node);
        FOR_EACH_EDGE(edge, graph, node) {
            if (edge_holds(graph, edge)) holders.nodes[--holders.first[edge->target]] = node;
        }
    }
    return holders;
}

void holders_free(const Graph *graph, Holders holders) {
    graph_free_array(holders.first, graph->node_count + UINT64_C(1), sizeof(uint32_t));
    graph_free_array(holders.nodes, graph->edge_count, sizeof(Node));
}
