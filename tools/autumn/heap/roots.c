// Why an object is alive: one search backwards from it, and then a path from each place it found.
#include "autumn/analysis/best.h"
#include "autumn/analysis/holders.h"
#include "autumn/analysis/origins.h"
#include "autumn/export/picture.h"
#include "autumn/heap/actions.h"
#include "autumn/heap/answer.h"
#include "autumn/output.h"
#include "autumn/progress.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdlib.h>

// The kinds of root and then of origin, in the order in which their paths are given.
enum { FIRST_ORIGIN = FIRST_HEAP_KIND };
static const char *const SORTS[] = {
    [NODE_GLOBALS] = "global",
    [NODE_THREAD_LOCALS] = "thread-local",
    [NODE_RUNTIME] = "runtime",
    [NODE_OTHER_MEMORY] = "other memory",
    [NODE_STACK] = "stack",
    [NODE_REGISTERS] = "registers",
    [NODE_EXTERNAL_COUNTS] = "external count",
    [FIRST_ORIGIN + ORIGIN_COUNT] = "external count",
    [FIRST_ORIGIN + ORIGIN_CYCLE] = "cycle",
    [FIRST_ORIGIN + ORIGIN_NOTHING] = "nothing",
};

typedef struct {
    const Graph *graph;
    // For each node, the nodes on its shortest path to a target. Zero if it has none.
    uint32_t *lengths;
    // A rank is a sort and a length. An item is a root and one of its edges, or an origin's node.
    Best starts;
    Cycles cycles;
} Query;

static uint64_t pair(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

// Returns the set of the nodes that have no path.
static uint64_t *measure(Query *query, const uint64_t *targets) {
    const Graph *graph = query->graph;
    Holders holders = holders_of(graph);
    uint32_t *lengths = query->lengths = graph_array(graph->node_count, sizeof *lengths), count = 0;
    Node *queue = graph_array(graph->node_count, sizeof *queue);
    for (Node node = 0; node < graph->node_count; node++)
        if (bit_is_set(targets, node)) lengths[queue[count++] = node] = 1;
    progress_begin("finding paths", graph->node_count);
    for (uint32_t next = 0; next < count; next++) {
        progress_reach(next);
        Node node = queue[next];
        for (uint32_t i = holders.first[node]; i < holders.first[node + 1]; i++)
            if (!lengths[holders.nodes[i]])
                lengths[queue[count++] = holders.nodes[i]] = lengths[node] + 1;
    }
    graph_free_array(queue, graph->node_count, sizeof *queue);
    holders_free(graph, holders);
    uint64_t *unrelated = graph_bits(graph->node_count);
    for (Node node = 0; node < graph->node_count; node++)
        if (!lengths[node]) bit_set(unrelated, node);
    return unrelated;
}

// The words of one global, or of one stack, are one start.
typedef struct {
    uint64_t start, size;
    Candidate nearest;
} Place;

static Place place_around(const Graph *graph, Node root, uint64_t address) {
    NodeKind kind = node_kind(graph, root);
    if (kind == NODE_EXTERNAL_COUNTS) return (Place){0};
    if (kind != NODE_GLOBALS) return (Place){.size = UINT64_MAX};
    DataPlace symbol = symbols_data(snapshot_symbols(graph), address);
    return (Place){.start = address - symbol.offset, .size = symbol.size};
}

// A root's edges are in the order of their addresses.
static void offer_root(Query *query, Node root) {
    const Graph *graph = query->graph;
    Place place = {0};
    FOR_EACH_EDGE(edge, graph, root) {
        uint32_t length = query->lengths[edge->target];
        if (!length || !edge_holds(graph, edge)) continue;
        Candidate candidate = {pair(node_kind(graph, root), length),
                               pair(root, edge - graph->edges)};
        uint64_t address = graph->addresses[root] + edge->value * sizeof(uint64_t);
        if (address - place.start >= place.size) {
            if (place.nearest.rank) best_offer(&query->starts, place.nearest);
            place = place_around(graph, root, address);
        }
        if (!place.nearest.rank || candidate.rank < place.nearest.rank) place.nearest = candidate;
    }
    if (place.nearest.rank) best_offer(&query->starts, place.nearest);
}

static void offer_origin(void *context, OriginKind kind, const Node *members, uint32_t count) {
    Query *query = context;
    Node nearest = members[0];
    for (uint32_t i = 1; i < count; i++)
        if (query->lengths[members[i]] < query->lengths[nearest]) nearest = members[i];
    best_offer(&query->starts,
               (Candidate){pair(FIRST_ORIGIN + kind, query->lengths[nearest]), nearest});
}

static Step step_onward(const Query *query, Node node) {
    Step step = {node, NULL};
    FOR_EACH_EDGE(edge, query->graph, node) {
        if (query->lengths[edge->target] != query->lengths[node] - 1 ||
            !edge_holds(query->graph, edge))
            continue;
        if (!step.edge || edge->strength < step.edge->strength) step.edge = edge;
        if (edge->strength == STRENGTH_STRONG) break;
    }
    return step;
}

typedef struct {
    uint32_t sort;
    Path cycle, path;
} Route;

static Route route_of(Query *query, Candidate start, Trail *trail) {
    const Graph *graph = query->graph;
    Route route = {.sort = start.rank >> 32};
    uint32_t length = (uint32_t)start.rank, item = (uint32_t)start.item;
    if (route.sort < FIRST_ORIGIN) {
        Step first = {start.item >> 32, &graph->edges[item]};
        route.path = path_begin(graph, first.from, length, trail);
        path_add(&route.path, first);
    } else {
        if (route.sort == FIRST_ORIGIN + ORIGIN_CYCLE && cycles_find_through(&query->cycles, item))
            route.cycle = cycles_path(&query->cycles, 0, trail);
        route.path = path_begin(graph, item, length - 1, trail);
    }
    while (query->lengths[route.path.end] > 1)
        path_add(&route.path, step_onward(query, route.path.end));
    return route;
}

static void print_node(const Graph *graph, Node node, const char *note) {
    char *name = name_of_node(graph, node);
    if (node >= graph->root_count)
        say(stdout, "    %#-14" PRIx64 "  %s%s", graph->addresses[node], name, note);
    free(name);
}

static void print_route(const Graph *graph, const Route *route) {
    const Path *path = &route->path;
    char *text = path_text(path);
    putchar('\n');
    if (route->cycle.run_count) {
        say(stdout, "leaked cycle: %s", path_text(&route->cycle));
        if (path->run_count) say(stdout, "which holds: %s", text);
    } else if (route->sort >= FIRST_ORIGIN) {
        say(stdout, "%s → %s", SORTS[route->sort], text);
    } else {
        say(stdout, "%s", text);
    }
    free(text);
    for (uint32_t i = 0; i < path->run_count; i++) {
        Run run = path->runs[i];
        if (i == RUNS_BEFORE_GAP && path->omitted) say(stdout, "    …");
        bool is_strong = run.first.edge->strength == STRENGTH_STRONG;
        print_node(graph, run.first.from, is_strong ? "" : ", which may not own the next");
        if (run.count > 1) say(stdout, "    …");
    }
    print_node(graph, path->end, "");
}

static json_t *json_of_route(const Route *route) {
    return json_made("{ss so so}", "from", SORTS[route->sort], "cycle",
                     route->cycle.run_count ? json_of_path(&route->cycle) : json_null(), "path",
                     json_of_path(&route->path));
}

// Returns the words for them.
static const char *find_targets(const Graph *graph, const char *operand, uint64_t **targets) {
    if (is_address(operand)) {
        Node node = node_at(graph, operand);
        bit_set(*targets = graph_bits(graph->node_count), node);
        return node_in_words(graph, node);
    }
    Classes classes = classes_of(graph);
    uint64_t count;
    *targets = instances_of(&classes, operand, &count);
    if (!count)
        fail("no live object has the class '%s'; 'autumn heap classes' lists those", operand);
    return text_format("%s (%s)", operand, AMOUNT(count, "instance"));
}

int heap_roots(const Options *options) {
    if (options->svg_file) output_require(options->svg_file, false);
    const Graph *graph = snapshot_open(options->operands.items[0]);
    uint64_t *targets;
    const char *subject = find_targets(graph, options->operands.items[1], &targets);
    Query query = {.graph = graph, .starts = {.limit = options->limit}};
    const uint64_t *unrelated = measure(&query, targets);
    for (Node root = 0; root < graph->root_count; root++) offer_root(&query, root);
    query.cycles = origins_visit(graph, unrelated, offer_origin, &query);
    best_settle(&query.starts);
    progress_clear();

    uint64_t total = query.starts.offered;
    if (wants_json(options)) {
        answer_begin_json(graph, json_made("{}"), "roots", total);
    } else {
        say(stdout, "%s is held from %s:", subject, AMOUNT(total, "place"));
    }
    Trail trail = {0};
    for (size_t i = 0; i < query.starts.count; i++) {
        Route route = route_of(&query, query.starts.kept[i], options->svg_file ? &trail : NULL);
        if (wants_json(options)) {
            json_add_to_list(stdout, json_of_route(&route));
        } else {
            print_route(graph, &route);
        }
    }
    if (query.starts.count < total && !wants_json(options)) putchar('\n');
    int status = answer_end(options, graph, query.starts.count, total);
    if (options->svg_file) export_picture(graph, trail.steps, trail.count, options->svg_file);
    return status;
}
