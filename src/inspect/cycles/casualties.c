#include "inspect/cycles/casualties.h"

#include "inspect/freeze/array.h"
#include "objects/counts.h"

#include <string.h>

static const Graph *graph;
// The garbage, and all that may die with it.
static uint64_t *is_doomed;
// The doomed blocks of malloc's to which a root leads, other than containers' buffers. Such a block
// is mostly shared, so it keeps no garbage itself. But it is in use, and so is what it points to.
static uint64_t *is_shared;

static bool is_at_stake(Node node) {
    return bit_is_set(is_doomed, node) && !bit_is_set(is_shared, node);
}

static bool may_own(const Edge *edge) {
    return edge->strength == STRENGTH_STRONG || edge->strength == STRENGTH_UNKNOWN;
}

// These of gnustep-base's have a -release that does nothing.
static bool lives_for_ever(Class cls) {
    static const char *const SINGLETONS[] = {"NSNull", "NSLocalTimeZone", "_NSConcreteProcessInfo"};
    for (size_t i = 0; i < COUNT_OF(SINGLETONS); i++)
        if (strcmp(cls->name, SINGLETONS[i]) == 0) return true;
    return class_is(cls, CLASS_UNCOUNTED);
}

// A class that counts for itself has at least the references that its header shows. The garbage
// cannot be what ends an object that is dying already.
static size_t least_count(Node node) {
    if (!graph->counts[node]) return SIZE_MAX;
    if (graph->counts[node] != COUNT_UNKNOWN) return graph->counts[node];
    id object = (id)graph->addresses[node];
    return lives_for_ever(object->isa) ? SIZE_MAX : count_get(object);
}

static Node take_last(Array *nodes) { return ((const Node *)nodes->items)[--nodes->count]; }

// Every word that may own its target is taken to release it, or to free a block of malloc's.
static void find_doomed(const uint64_t *is_kept, const uint64_t *is_free) {
    uint32_t *owners = graph_array(graph->node_count, sizeof *owners);
    uint32_t *releases = graph_array(graph->node_count, sizeof *releases);
    uint64_t *is_rooted = graph_bits(graph->node_count);
    Array waiting = {0};
    for (Node node = 0; node < graph->node_count; node++) {
        if (node < graph->root_count) bit_set(is_rooted, node);
        FOR_EACH_EDGE(edge, graph, node)
            if (bit_is_set(is_kept, edge->target))
                owners[edge->target] += edge->strength == STRENGTH_STRONG;
        if (bit_is_set(is_kept, node) || bit_is_set(is_free, node)) continue;
        bit_set(is_doomed, node);
        ARRAY_ADD(&waiting, Node, node);
    }
    graph_spread(graph, is_rooted, edge_is_pointer);
    while (waiting.count) {
        Node node = take_last(&waiting);
        FOR_EACH_EDGE(edge, graph, node) {
            Node target = edge->target;
            if (!may_own(edge) || bit_is_set(is_doomed, target)) continue;
            bool is_known = edge->strength == STRENGTH_STRONG;
            owners[target] -= is_known;
            bool is_malloc = node_kind(graph, target) == NODE_MALLOC;
            bool is_last = is_malloc || ++releases[target] >= least_count(target);
            if (owners[target] || !is_last) continue;
            if (is_malloc && !is_known && bit_is_set(is_rooted, target)) bit_set(is_shared, target);
            bit_set(is_doomed, target);
            ARRAY_ADD(&waiting, Node, target);
        }
    }
    array_free(&waiting);
}

// A casualty may go only if each pointer to it is a doomed one that may own it.
static Array find_needed(const uint64_t *is_kept, const uint64_t *is_free) {
    uint32_t *pointers = graph_array(graph->node_count, sizeof *pointers);
    Array needed = {0};
    for (Node node = 0; node < graph->node_count; node++) {
        if (bit_is_set(is_free, node)) continue;
        FOR_EACH_EDGE(edge, graph, node) {
            Node target = edge->target;
            if (!bit_is_set(is_kept, target) || !is_at_stake(target) || target == node ||
                !edge_is_pointer(graph, edge))
                continue;
            if (!is_at_stake(node) || (node_kind(graph, target) != NODE_MALLOC &&
                                       ++pointers[target] > least_count(target)))
                ARRAY_ADD(&needed, Node, target);
        }
    }
    return needed;
}

// For each doomed node, a list of the doomed ones that may own it. Zero ends a list.
typedef struct {
    Node owner;
    uint32_t next;
} Link;

typedef struct {
    uint32_t *firsts;
    Array links;
} Owners;

static Owners list_owners(void) {
    Owners owners = {graph_array(graph->node_count, sizeof *owners.firsts), {0}};
    ARRAY_ADD(&owners.links, Link, 0, 0);
    for (Node node = 0; node < graph->node_count; node++) {
        if (!bit_is_set(is_doomed, node)) continue;
        FOR_EACH_EDGE(edge, graph, node) {
            if (!may_own(edge) || !bit_is_set(is_doomed, edge->target)) continue;
            ARRAY_ADD(&owners.links, Link, node, owners.firsts[edge->target]);
            owners.firsts[edge->target] = owners.links.count - 1;
        }
    }
    return owners;
}

// What is needed needs all its owners. What stays needs all that it points to without surely owning
// it. A node's list is emptied as it is used, so this takes linear time.
void casualties_spare(const Graph *whole, uint64_t *is_kept, const uint64_t *is_free) {
    graph = whole;
    is_doomed = graph_bits(graph->node_count);
    is_shared = graph_bits(graph->node_count);
    find_doomed(is_kept, is_free);
    Array needed = find_needed(is_kept, is_free), staying = {0};
    if (!needed.count) return;
    Owners owners = list_owners();
    uint64_t *stays = graph_bits(graph->node_count);
    while (needed.count || staying.count) {
        bool is_needed = needed.count;
        Node node = take_last(is_needed ? &needed : &staying);
        while (is_needed && owners.firsts[node]) {
            Link link = ((const Link *)owners.links.items)[owners.firsts[node]];
            owners.firsts[node] = link.next;
            ARRAY_ADD(&needed, Node, link.owner);
        }
        if (bit_is_set(stays, node)) continue;
        bit_set(stays, node);
        bit_set(is_kept, node);
        FOR_EACH_EDGE(edge, graph, node)
            if (edge_is_pointer(graph, edge) && is_at_stake(edge->target))
                ARRAY_ADD(edge->strength == STRENGTH_STRONG ? &staying : &needed, Node,
                          edge->target);
    }
}
