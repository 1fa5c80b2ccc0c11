// Tarjan's algorithm with Pearce's single number for each node, and a stack of its own.
#include "inspect/components.h"

typedef struct {
    Node node;
    uint32_t next_edge;
} Visit;

// An open node's number is the lowest rank that it is known to reach. Ranks count up and are used
// again, and finished components count down from the top, so the two never meet.
typedef struct {
    const Graph *graph;
    const uint64_t *excluded;
    EdgeTest *follows;
    Components found;
    Visit *path;
    uint64_t *reaches_back;
    // Nodes that wait for their component fill `members` upward, and finished ones downward.
    uint32_t depth, waiting, finished;
    uint32_t next_rank, next_number;
} Search;

static void enter(Search *search, Node node) {
    search->found.numbers[node] = search->next_rank++;
    search->path[search->depth++] = (Visit){node, search->graph->first_edges[node]};
}

static void finish(Search *search, Node node) {
    search->found.numbers[node] = search->next_number;
    search->found.members[--search->finished] = node;
    search->next_rank--;
}

static void leave(Search *search) {
    Node node = search->path[--search->depth].node, *members = search->found.members;
    if (bit_is_set(search->reaches_back, node)) {
        members[search->waiting++] = node;
        return;
    }
    const uint32_t *numbers = search->found.numbers;
    while (search->waiting && numbers[members[search->waiting - 1]] >= numbers[node])
        finish(search, members[--search->waiting]);
    finish(search, node);
    search->next_number--;
}

// An edge that enters a node is looked at again when that node is left.
static void step(Search *search) {
    Visit *visit = &search->path[search->depth - 1];
    const Graph *graph = search->graph;
    uint32_t *numbers = search->found.numbers;
    for (; visit->next_edge < graph->first_edges[visit->node + 1]; visit->next_edge++) {
        const Edge *edge = &graph->edges[visit->next_edge];
        if (bit_is_set(search->excluded, edge->target) || !search->follows(graph, edge)) continue;
        if (!numbers[edge->target]) return enter(search, edge->target);
        if (numbers[edge->target] >= numbers[visit->node]) continue;
        numbers[visit->node] = numbers[edge->target];
        bit_set(search->reaches_back, visit->node);
    }
    leave(search);
}

Components components_find(const Graph *graph, const uint64_t *excluded, EdgeTest *follows) {
    uint32_t count = 0;
    for (Node node = 0; node < graph->node_count; node++) count += !bit_is_set(excluded, node);
    Search search = {.graph = graph,
                     .excluded = excluded,
                     .follows = follows,
                     .found = {graph_array(count, sizeof(Node)), count,
                               graph_array(graph->node_count, sizeof(uint32_t))},
                     .path = graph_array(count, sizeof(Visit)),
                     .reaches_back = graph_bits(graph->node_count),
                     .finished = count,
                     .next_rank = 1,
                     .next_number = UINT32_MAX};
    for (Node node = 0; node < graph->node_count; node++) {
        if (bit_is_set(excluded, node) || search.found.numbers[node]) continue;
        for (enter(&search, node); search.depth;) step(&search);
    }
    graph_free_array(search.path, count, sizeof(Visit));
    return search.found;
}

uint32_t component_end(const Components *components, uint32_t start) {
    uint32_t number = components->numbers[components->members[start]], end = start + 1;
    while (end < components->member_count &&
           components->numbers[components->members[end]] == number)
        end++;
    return end;
}

uint32_t component_start(const Components *components, uint32_t end) {
    uint32_t number = components->numbers[components->members[end - 1]], start = end - 1;
    while (start && components->numbers[components->members[start - 1]] == number) start--;
    return start;
}
