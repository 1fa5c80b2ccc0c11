// Lengauer and Tarjan's algorithm, in its simple form: with path compression and no balancing.
#include "autumn/analysis/dominators.h"

#include "autumn/analysis/holders.h"
#include "autumn/analysis/origins.h"
#include "autumn/progress.h"

// All but the first two arrays are by place. Zero ends a list, since no list has the top.
typedef struct {
    const Graph *graph;
    uint64_t *is_under_top;
    uint32_t *places;
    Dominators found;
    uint32_t *parents, *semidominators;
    // The forest of the places from `linked` on. Compression shortens `ancestors`.
    uint32_t linked, *ancestors, *lowest;
    uint32_t *buckets, *next_in_bucket;
    uint32_t *stack;
} Search;

static uint32_t *array_of_places(const Graph *graph) {
    return graph_array(graph->node_count + UINT64_C(1), sizeof(uint32_t));
}

static void free_places(const Graph *graph, uint32_t *array) {
    graph_free_array(array, graph->node_count + UINT64_C(1), sizeof *array);
}

// One member of a leaked cycle is charged with all of it.
static void add_origin(void *context, OriginKind kind, const Node *members, uint32_t count) {
    (void)kind;
    Search *search = context;
    Node best = members[0];
    for (uint32_t i = 1; i < count; i++) {
        int order = ASCENDING(node_kind(search->graph, members[i]), node_kind(search->graph, best));
        if (order < 0 || (!order && members[i] < best)) best = members[i];
    }
    bit_set(search->is_under_top, best);
}

// While the search lasts, `stack` has each place's next edge.
static uint32_t enter(Search *search, Node node, uint32_t parent) {
    uint32_t place = search->places[node] = search->found.count++;
    progress_reach(place);
    search->found.nodes[place] = node;
    search->parents[place] = search->ancestors[place] = parent;
    search->semidominators[place] = search->lowest[place] = place;
    search->stack[place] = search->graph->first_edges[node];
    return place;
}

static void number_from(Search *search, Node first) {
    const Graph *graph = search->graph;
    for (uint32_t place = enter(search, first, 0); place;) {
        if (search->stack[place] == graph->first_edges[search->found.nodes[place] + 1]) {
            place = search->parents[place];
            continue;
        }
        const Edge *edge = &graph->edges[search->stack[place]++];
        if (!search->places[edge->target] && edge_holds(graph, edge))
            place = enter(search, edge->target, place);
    }
}

// The place with the lowest semidominator on the way up the forest.
static uint32_t evaluate(Search *search, uint32_t start) {
    uint32_t *ancestors = search->ancestors, *lowest = search->lowest, depth = 0;
    for (uint32_t place = start; ancestors[place] >= search->linked; place = ancestors[place])
        search->stack[depth++] = place;
    while (depth) {
        uint32_t place = search->stack[--depth], above = ancestors[place];
        if (search->semidominators[lowest[above]] < search->semidominators[lowest[place]])
            lowest[place] = lowest[above];
        ancestors[place] = ancestors[above];
    }
    return lowest[start];
}

static void find_semidominator(Search *search, Holders holders, uint32_t place) {
    Node node = search->found.nodes[place];
    uint32_t *semidominators = search->semidominators;
    if (bit_is_set(search->is_under_top, node)) semidominators[place] = 0;
    for (uint32_t i = holders.first[node]; i < holders.first[node + 1]; i++) {
        uint32_t offered = semidominators[evaluate(search, search->places[holders.nodes[i]])];
        if (offered < semidominators[place]) semidominators[place] = offered;
    }
    search->next_in_bucket[place] = search->buckets[semidominators[place]];
    search->buckets[semidominators[place]] = place;
}

static void find_dominators(Search *search) {
    Holders holders = holders_of(search->graph);
    uint32_t *dominators = search->found.dominators, *semidominators = search->semidominators;
    uint32_t count = search->linked = search->found.count;
    progress_begin("finding dominators", count);
    for (uint32_t place = count - 1; place; place--) {
        progress_reach(count - place);
        find_semidominator(search, holders, place);
        search->linked = place;
        uint32_t parent = search->parents[place];
        for (uint32_t each = search->buckets[parent]; each; each = search->next_in_bucket[each]) {
            uint32_t lowest = evaluate(search, each);
            dominators[each] = semidominators[lowest] < semidominators[each] ? lowest : parent;
        }
        search->buckets[parent] = 0;
    }
    for (uint32_t place = 1; place < count; place++)
        if (dominators[place] != semidominators[place])
            dominators[place] = dominators[dominators[place]];
    holders_free(search->graph, holders);
}

Dominators dominators_of(const Graph *graph) {
    Search search = {.graph = graph,
                     .is_under_top = graph_bits(graph->node_count),
                     .found = {1, array_of_places(graph), array_of_places(graph),
                               graph_array(graph->node_count + UINT64_C(1), sizeof(Tally))}};
    uint32_t **working[] = {&search.places,  &search.parents,        &search.semidominators,
                            &search.lowest,  &search.ancestors,      &search.stack,
                            &search.buckets, &search.next_in_bucket, NULL};
    for (uint32_t ***each = working; *each; each++) **each = array_of_places(graph);
    for (Node root = 0; root < graph->root_count; root++) bit_set(search.is_under_top, root);
    origins_visit(graph, NULL, add_origin, &search);

    progress_begin("ordering the objects", graph->node_count);
    for (Node node = 0; node < graph->node_count; node++)
        if (bit_is_set(search.is_under_top, node) && !search.places[node])
            number_from(&search, node);
    find_dominators(&search);
    for (uint32_t ***each = working; *each; each++) free_places(graph, **each);

    Dominators found = search.found;
    for (uint32_t place = found.count - 1; place; place--) {
        Node node = found.nodes[place];
        if (node >= graph->root_count && !node_is_dead(graph, node))
            tally_add(&found.retained[place], graph, node);
        tally_merge(&found.retained[found.dominators[place]], found.retained[place]);
    }
    progress_clear();
    return found;
}

// Goes through the dominator tree, and counts an instance only if no other is above it.
Tally *retained_by_class(const Dominators *dominators, Classes *classes) {
    const Graph *graph = classes->graph;
    uint32_t *children = array_of_places(graph), *siblings = array_of_places(graph);
    for (uint32_t place = 1; place < dominators->count; place++) {
        siblings[place] = children[dominators->dominators[place]];
        children[dominators->dominators[place]] = place;
    }
    Tally *retained = graph_array(graph->type_count, sizeof *retained);
    uint32_t *outermost = graph_array(graph->type_count, sizeof *outermost);
    for (uint32_t place = 0; place || children[0];) {
        uint32_t child = children[place];
        Node node = dominators->nodes[child ? child : place];
        uint32_t class = class_of(classes, node)->number;
        if (!child) {
            if (outermost[class] == place) outermost[class] = 0;
            place = dominators->dominators[place];
            continue;
        }
        children[place] = siblings[child];
        place = child;
        if (outermost[class] || node_is_dead(graph, node)) continue;
        outermost[class] = place;
        tally_merge(&retained[class], dominators->retained[place]);
    }
    free_places(graph, children);
    free_places(graph, siblings);
    return retained;
}
