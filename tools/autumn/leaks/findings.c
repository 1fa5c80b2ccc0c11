#include "autumn/leaks/findings.h"

#include "autumn/progress.h"
#include "common/fail.h"

#include <stdlib.h>
#include <string.h>

// One of the shapes that the steps of cycles have.
typedef struct {
    uint32_t number;
    uint64_t last_cycle; // That had it.
} Link;

typedef struct {
    Findings *findings;
    const Graph *graph;
    uint64_t *settled; // No leak, or else in a group.
    Node *waiting;
    Catalog links;
    struct LastShare {
        const Group *group;
        Share *share;
    } *last_shares; // By type.
    uint64_t cycle_count;
    // What makes the group of the cycle in hand: its site, its certainty and its links.
    uint64_t *key;
    size_t key_length;
} Search;

enum { KEY_SITE, KEY_CERTAINTY, KEY_LINKS };

static Share *share_of(Search *search, Group *group, Node node) {
    struct LastShare *last = &search->last_shares[search->graph->node_types[node]];
    if (last->group == group) return last->share;
    const NamedClass *class = class_of(&search->findings->classes, node);
    bool is_new;
    Share *share = catalog_record(&group->shares, &class->number, sizeof class->number,
                                  sizeof *share, &is_new);
    share->class = class;
    *last = (struct LastShare){group, share};
    return share;
}

static void count_node(Search *search, Group *group, Node node) {
    Share *share = share_of(search, group, node);
    share->tally.objects++;
    share->tally.bytes += node_size(search->graph, node);
    tally_add(&group->total, search->graph, node);
}

// Gives the group a node, and all that it holds which no group has.
static void claim(Search *search, Group *group, Node first) {
    size_t count = 0;
    bit_set(search->settled, first);
    for (search->waiting[count++] = first; count;) {
        Node node = search->waiting[--count];
        count_node(search, group, node);
        FOR_EACH_EDGE(edge, search->graph, node) {
            if (bit_is_set(search->settled, edge->target) || !edge_owns(search->graph, edge))
                continue;
            bit_set(search->settled, edge->target);
            search->waiting[count++] = edge->target;
        }
    }
}

// An order that does not depend on addresses, so that cycles that are alike are read alike.
static int compare_nodes(Findings *findings, Node one, Node other) {
    const Graph *graph = findings->graph;
    int order = ASCENDING(node_kind(graph, one), node_kind(graph, other));
    if (order) return order;
    if (graph->node_types[one] != graph->node_types[other])
        order = strcmp(class_of(&findings->classes, one)->name,
                       class_of(&findings->classes, other)->name);
    if (order) return order;
    const Site *site = site_of(&findings->sites, one);
    const Site *other_site = site_of(&findings->sites, other);
    return site == other_site ? 0 : strcmp(site->text, other_site->text);
}

// A cycle reads best from the object that owns a container or a block.
static bool starts_better(Findings *findings, Step one, Step other) {
    const Graph *graph = findings->graph;
    int order = ASCENDING(node_kind(graph, one.from), node_kind(graph, other.from));
    if (!order)
        order = ASCENDING(node_kind(graph, one.edge->target) == NODE_OBJECT,
                          node_kind(graph, other.edge->target) == NODE_OBJECT);
    return (order ? order : compare_nodes(findings, one.from, other.from)) < 0;
}

static void add_link(Search *search, Step step) {
    StepShape shape = shape_of_step(search->graph, step);
    bool is_new;
    Link *link = catalog_record(&search->links, &shape, sizeof shape, sizeof *link, &is_new);
    if (is_new) {
        link->number = search->links.count;
        search->key = allocated(
            reallocarray(search->key, KEY_LINKS + search->links.count, sizeof *search->key));
    }
    if (link->last_cycle != search->cycle_count) search->key[search->key_length++] = link->number;
    link->last_cycle = search->cycle_count;
}

static int compare_numbers(const void *one, const void *other) {
    return ASCENDING(*(const uint64_t *)one, *(const uint64_t *)other);
}

// Which links a cycle has decides its group, and not how often, so rings of any length go together.
static Group *group_of_cycle(Search *search) {
    Findings *findings = search->findings;
    const Cycles *cycles = &findings->cycles;
    search->cycle_count++;
    search->key_length = KEY_LINKS;
    uint32_t first = 0;
    Step best = cycles_step(cycles, 0);
    add_link(search, best);
    for (uint32_t i = 1; i < cycles->length; i++) {
        Step step = cycles_step(cycles, i);
        add_link(search, step);
        if (starts_better(findings, step, best)) best = step, first = i;
    }
    const Site *site = site_of(&findings->sites, best.from);
    uint64_t *key = search->key;
    key[KEY_SITE] = (uintptr_t)site;
    key[KEY_CERTAINTY] = cycles->is_certain;
    qsort(key + KEY_LINKS, search->key_length - KEY_LINKS, sizeof *key, compare_numbers);
    bool is_new;
    Group *group = catalog_record(&findings->groups, key, search->key_length * sizeof *key,
                                  sizeof *group, &is_new);
    if (is_new)
        *group = (Group){.is_cycle = true,
                         .is_certain = cycles->is_certain,
                         .site = site,
                         .example = best.from,
                         .path = cycles_path(cycles, first, NULL),
                         .searched_from = cycles->nodes[0]};
    return group;
}

static void claim_if_cycle(Search *search, const Node *members, uint32_t count) {
    Node start = members[0];
    for (uint32_t i = 1; i < count; i++)
        if (compare_nodes(search->findings, members[i], start) < 0) start = members[i];
    if (!node_is_object(search->graph, start) ||
        !cycles_find_through(&search->findings->cycles, start))
        return;
    Group *group = group_of_cycle(search);
    group->instances++;
    // A list lets the processor fetch several members at once, which a search from one would not.
    for (uint32_t i = 0; i < count; i++) bit_set(search->settled, members[i]);
    for (uint32_t i = 0; i < count; i++) claim(search, group, members[i]);
}

// The last component comes first, so a cycle that another one holds still gets a group of its own.
static void claim_cycles(Search *search) {
    const Components *components = &search->findings->cycles.components;
    const Node *members = components->members;
    progress_begin("naming cycles", components->member_count);
    for (uint32_t end = components->member_count, start; end; end = start) {
        progress_reach(components->member_count - end);
        start = component_start(components, end);
        claim_if_cycle(search, members + start, end - start);
    }
}

static void claim_without_cycle(Search *search, Node node) {
    Findings *findings = search->findings;
    const Site *site = site_of(&findings->sites, node);
    // It is shorter than any cycle's.
    const void *key[] = {site, class_of(&findings->classes, node)};
    bool is_new;
    Group *group = catalog_record(&findings->groups, key, sizeof key, sizeof *group, &is_new);
    if (is_new) *group = (Group){.site = site, .example = node};
    group->instances++;
    claim(search, group, node);
}

static void find_counted_leaks(Search *search) {
    search->findings->cycles = cycles_among(search->graph, search->settled);
    claim_cycles(search);
    // Holders come first, so what is still unclaimed has none.
    const Components *components = &search->findings->cycles.components;
    progress_begin("grouping the other leaks", components->member_count);
    for (uint32_t i = 0; i < components->member_count; i++) {
        progress_reach(i);
        Node node = components->members[i];
        if (!bit_is_set(search->settled, node) && node_is_object(search->graph, node))
            claim_without_cycle(search, node);
    }
}

// The collector frees cycles. Each external count is a leak of its own, even if another holds it.
static void find_collected_leaks(Search *search) {
    const Graph *graph = search->graph;
    uint64_t *counted = graph_bits(graph->node_count);
    for (Node node = 0; node < graph->node_count; node++) {
        if (bit_is_set(search->settled, node) || !node_is_object(graph, node) ||
            !graph->counts[node])
            continue;
        bit_set(counted, node);
        bit_set(search->settled, node);
    }
    progress_begin("grouping the leaks", graph->node_count);
    for (Node node = 0; node < graph->node_count; node++) {
        progress_reach(node);
        if (bit_is_set(counted, node)) claim_without_cycle(search, node);
    }
}

static void count_not_followed(Findings *findings, const uint64_t *settled) {
    const Graph *graph = findings->graph;
    for (Node node = 0; node < graph->node_count; node++) {
        EdgeTest *follows = bit_is_set(settled, node) ? edge_holds : edge_owns;
        FOR_EACH_EDGE(edge, graph, node) {
            if (edge->strength == STRENGTH_STRONG || follows(graph, edge)) continue;
            findings->not_followed[edge->strength]++;
            findings->not_followed_to_leaks +=
                !bit_is_set(settled, edge->target) && node_is_object(graph, edge->target);
        }
    }
}

static int compare_shares(const void *first, const void *second) {
    const Share *one = *(Share *const *)first, *other = *(Share *const *)second;
    int order = ASCENDING(other->tally.bytes, one->tally.bytes);
    return order ? order : strcmp(one->class->name, other->class->name);
}

static int compare_groups(const void *first, const void *second) {
    const Group *one = *(Group *const *)first, *other = *(Group *const *)second;
    int order = ASCENDING(other->is_cycle, one->is_cycle);
    if (!order) order = ASCENDING(other->total.bytes, one->total.bytes);
    if (!order) order = strcmp(one->site->text, other->site->text);
    return order ? order : ASCENDING(one->example, other->example);
}

Findings *findings_of(const Graph *graph, Suppressions *suppressions, uint32_t frames) {
    Findings *findings = allocated(malloc(sizeof *findings));
    *findings =
        (Findings){.graph = graph, .classes = classes_of(graph), .sites = sites_of(graph, frames)};
    Search search = {.findings = findings,
                     .graph = graph,
                     .settled = find_reached(graph, false),
                     .last_shares = graph_array(graph->type_count, sizeof(struct LastShare)),
                     .waiting = graph_array(graph->node_count, sizeof(Node))};
    findings->suppressed = suppressions_apply(suppressions, &findings->classes, search.settled);
    for (Node node = 0; node < graph->node_count; node++) {
        findings->live_objects += node_is_object(graph, node);
        if (node < graph->root_count || node_is_dead(graph, node)) bit_set(search.settled, node);
    }
    count_not_followed(findings, search.settled);
    (graph_is_collected(graph) ? find_collected_leaks : find_counted_leaks)(&search);
    free(search.key);
    graph_free_array(search.waiting, graph->node_count, sizeof(Node));

    catalog_sort(&findings->groups, compare_groups);
    for (size_t i = 0; i < findings->groups.count; i++) {
        Group *group = findings->groups.records[i];
        catalog_sort(&group->shares, compare_shares);
        tally_merge(&findings->leaked, group->total);
    }
    progress_clear();
    return findings;
}

void findings_trace(Findings *findings, const Group *group, Trail *trail) {
    Cycles *cycles = &findings->cycles;
    if (!group->is_cycle || !cycles_find_through(cycles, group->searched_from)) return;
    uint32_t first = 0;
    while (cycles->nodes[first] != group->example) first++;
    cycles_path(cycles, first, trail);
}
