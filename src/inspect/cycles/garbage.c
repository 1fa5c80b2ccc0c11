#include "inspect/cycles/garbage.h"

#include "inspect/capture/capture.h"
#include "inspect/capture/malloc_blocks.h"
#include "inspect/components.h"
#include "inspect/cycles/casualties.h"
#include "objects/counts.h"
#include "objects/side.h"

#include <unistd.h>

static Graph graph;
static uint64_t *is_kept;

static bool is_object(Node node) { return node_kind(&graph, node) != NODE_MALLOC; }

static bool owns_object(const Graph *unused, const Edge *edge) {
    (void)unused;
    return edge->strength == STRENGTH_STRONG && is_object(edge->target);
}

static bool is_ordinary(Node node) {
    return node_kind(&graph, node) == NODE_OBJECT || node_kind(&graph, node) == NODE_CONTAINER;
}

static bool only_points(const Edge *edge) {
    return edge->strength == STRENGTH_UNKNOWN || edge->strength == STRENGTH_UNRETAINED;
}

// A -dealloc may call such a block, which cannot be made to answer as nil does.
static void keep_unretained_blocks(Node holder) {
    FOR_EACH_EDGE(edge, &graph, holder)
        if (only_points(edge) && node_kind(&graph, edge->target) == NODE_BLOCK)
            bit_set(is_kept, edge->target);
}

// A block of malloc's that nothing seems to lead to may be known to the kernel, or by a disguised
// pointer.
static void keep_what_may_be_used(void) {
    uint64_t *is_reached = graph_bits(graph.node_count);
    for (Node node = 0; node < graph.node_count; node++)
        if (is_object(node)) bit_set(is_reached, node);
    graph_spread(&graph, is_reached, edge_is_pointer);
    is_kept = graph_bits(graph.node_count);
    uint64_t *is_free = graph_bits(graph.node_count);
    for (Node node = 0; node < graph.node_count; node++) {
        if (!bit_is_set(is_reached, node))
            bit_set(malloc_may_be_free(graph.addresses[node]) ? is_free : is_kept, node);
        else
            keep_unretained_blocks(node);
        if (is_object(node) &&
            (node < graph.root_count || bit_is_set(graph.has_other_holders, node)))
            bit_set(is_kept, node);
    }
    graph_spread(&graph, is_kept, edge_is_pointer);
    for (Node node = 0; node < graph.node_count; node += 64)
        is_free[node / 64] &= ~is_kept[node / 64];
    casualties_spare(&graph, is_kept, is_free);
}

// Union-find. Zero means that a node stands for itself, since node zero is a root.
static Node *leaders;

static Node leader_of(Node node) {
    for (; leaders[node]; node = leaders[node])
        if (leaders[leaders[node]]) leaders[node] = leaders[leaders[node]];
    return node;
}

static void find_groups(void) {
    leaders = graph_array(graph.node_count, sizeof *leaders);
    for (Node node = 0; node < graph.node_count; node++) {
        if (bit_is_set(is_kept, node)) continue;
        FOR_EACH_EDGE(edge, &graph, node) {
            if (bit_is_set(is_kept, edge->target) || !edge_is_pointer(&graph, edge)) continue;
            Node first = leader_of(node), second = leader_of(edge->target);
            if (first != second) leaders[greater(first, second)] = smaller(first, second);
        }
    }
}

// The deaths are played through. `lost` counts the releases that they have made so far.
typedef struct {
    Node node;
    uint32_t references;
    Action action;
} Turn;
static Array turns;
static uint32_t *lost;
static uint64_t *is_dead;
// The ends of pointers that own nothing: of those that are no back pointers, and of those that are.
static uint64_t *is_pinned, *is_by_back_pointer;

static void add_turn(Node node, Action action) {
    if (action != STEP_CHECKS) bit_set(is_dead, node);
    ARRAY_ADD(&turns, Turn, node, graph.counts[node] - lost[node], action);
}

static void break_at(Node member) {
    size_t done = turns.count;
    for (add_turn(member, STEP_ENDS); done < turns.count; done++) {
        Node dead = ((const Turn *)turns.items)[done].node;
        FOR_EACH_EDGE(edge, &graph, dead) {
            Node target = edge->target;
            if (bit_is_set(is_kept, target) || bit_is_set(is_dead, target) ||
                !owns_object(&graph, edge))
                continue;
            if (++lost[target] == graph.counts[target]) add_turn(target, STEP_ENDS);
        }
    }
}

// A -dealloc that has run may have kept any member, and with it all the others. To stay linear, a
// large component is checked only before its first break.
static void break_component(const Node *members, size_t count, uint64_t *group_has_deaths) {
    // Breaking at an object looks most like a weak reference back to its owner.
    static const NodeKind BEST_FIRST[] = {NODE_OBJECT, NODE_VARIABLE, NODE_CONTAINER, NODE_BLOCK};
    enum { LARGEST_RECHECKED = 64 };
    bool needs_check = bit_is_set(group_has_deaths, leader_of(*members));
    for (size_t i = 0; i < COUNT_OF(BEST_FIRST) * count; i++) {
        Node member = members[i % count];
        if (node_kind(&graph, member) != BEST_FIRST[i / count] || bit_is_set(is_dead, member))
            continue;
        for (const Node *each = members; needs_check && each < members + count; each++)
            if (!bit_is_set(is_dead, *each)) add_turn(*each, STEP_CHECKS);
        break_at(member);
        bit_set(group_has_deaths, leader_of(member));
        needs_check = count <= LARGEST_RECHECKED;
    }
}

// A pointer that owns nothing, and is no back pointer, may be used by a -dealloc or kept by one. So
// neither of its ends is left to die unseen, and its holder's turn comes first.
static void order_by_pointers(Components *by_owners) {
    Components by_pointers = components_find(&graph, is_kept, edge_is_pointer);
    is_pinned = graph_bits(graph.node_count);
    is_by_back_pointer = graph_bits(graph.node_count);
    uint32_t *places = graph_array(by_pointers.member_count, sizeof *places);
    for (uint32_t i = by_pointers.member_count; i--;) {
        Node node = by_pointers.members[i];
        places[UINT32_MAX - by_pointers.numbers[node]] = i;
        FOR_EACH_EDGE(edge, &graph, node) {
            Node target = edge->target;
            if (!only_points(edge) || bit_is_set(is_kept, target)) continue;
            if (by_pointers.numbers[target] == by_pointers.numbers[node]) {
                bit_set(is_by_back_pointer, node);
                bit_set(is_by_back_pointer, target);
                // A block cannot be awaited, so only its own turn can show that it was kept.
                if (is_object(node) && !is_ordinary(node)) bit_set(is_pinned, node);
            } else if (is_object(target) ||
                       graph.first_edges[target] != graph.first_edges[target + 1]) {
                bit_set(is_pinned, node);
                bit_set(is_pinned, target);
            }
        }
    }
    for (uint32_t i = 0; i < by_owners->member_count; i++) {
        Node node = by_owners->members[i];
        by_pointers.members[places[UINT32_MAX - by_pointers.numbers[node]]++] = node;
    }
    by_owners->members = by_pointers.members;
}

// Going backward, what a node owns comes first, unless that is in a cycle with it. A very long
// chain counts as a cycle, since dying within one another its members would overflow the stack.
static void leave_tails(const Components *components) {
    enum { LONGEST_TAIL = 200 };
    uint8_t *lengths = graph_array(graph.node_count, sizeof *lengths);
    for (uint32_t i = components->member_count; i--;) {
        Node node = components->members[i];
        size_t longest = 0;
        FOR_EACH_EDGE(edge, &graph, node)
            if (!bit_is_set(is_kept, edge->target) && owns_object(&graph, edge))
                longest =
                    greater(longest, lengths[edge->target] ? lengths[edge->target] : LONGEST_TAIL);
        if (longest == LONGEST_TAIL || !is_object(node) || bit_is_set(is_pinned, node)) continue;
        lengths[node] = longest + 1;
        bool must_stay = bit_is_set(is_by_back_pointer, node) && is_ordinary(node);
        add_turn(node, must_stay ? STEP_AWAITS : STEP_LEAVES);
    }
}

static void order_deaths(void) {
    Components components = components_find(&graph, is_kept, owns_object);
    uint64_t *group_has_deaths = graph_bits(graph.node_count);
    lost = graph_array(graph.node_count, sizeof *lost);
    is_dead = graph_bits(graph.node_count);
    order_by_pointers(&components);
    leave_tails(&components);
    for (uint32_t start = 0, end; start < components.member_count; start = end) {
        end = component_end(&components, start);
        break_component(components.members + start, end - start, group_has_deaths);
    }
}

uint64_t garbage_fingerprint(id object) {
    uint64_t hash = 0;
    for (size_t i = 0; i < heap_usable_size(span_at(object)) / sizeof(id); i++)
        hash = hash_mix(hash, load_relaxed((const uintptr_t *)object + i));
    const Side *side = side_find(object);
    for (AssociationWalk walk = {side, NULL, NULL}; side && side_next_association(&walk);)
        hash = hash_mix(hash, (uintptr_t)walk.association->value);
    return hash;
}

// A counting sort by group, which keeps the order within each.
static Step *steps_by_group(void) {
    size_t *places = graph_array(graph.node_count, sizeof *places), place = 0;
    Step *steps = graph_array(turns.count, sizeof *steps);
    FOR_EACH_ITEM(const Turn, turn, &turns) places[leader_of(turn->node)]++;
    for (Node leader = 0; leader < graph.node_count; leader++) {
        size_t size = places[leader];
        if (!size) continue;
        steps[places[leader] = place].starts_group = true;
        place += size;
    }
    FOR_EACH_ITEM(const Turn, turn, &turns) {
        Step *step = &steps[places[leader_of(turn->node)]++];
        step->object = (id)graph.addresses[turn->node];
        step->references = turn->references;
        step->action = turn->action;
        if (turn->action == STEP_CHECKS) step->fingerprint = garbage_fingerprint(step->object);
    }
    return steps;
}

static void open_graph(const Freeze *freeze) {
    capture(freeze);
    const char *fault = graph_open(&graph, freeze->file);
    if (fault) freeze_fail("%s", fault);
}

// They take the graph's place in the file.
static void write_results(const Freeze *freeze, const void *results, size_t size) {
    if (ftruncate(freeze->file, 0) != 0) freeze_fail("out of memory");
    freeze_write(freeze->file, 0, results, size);
}

void garbage_plan(const Freeze *freeze) {
    open_graph(freeze);
    keep_what_may_be_used();
    find_groups();
    order_deaths();
    write_results(freeze, steps_by_group(), turns.count * sizeof(Step));
}

static bool has_ended(Node node) {
    return node_kind(&graph, node) == NODE_OBJECT &&
           class_is(((id)graph.addresses[node])->isa, CLASS_ANSWERS_AS_NIL);
}

void garbage_find_remnants(const Freeze *freeze) {
    open_graph(freeze);
    uint64_t *is_in_use = graph_bits(graph.node_count), *is_target = graph_bits(graph.node_count);
    uint32_t *owners = graph_array(graph.node_count, sizeof *owners);
    for (Node node = graph.root_count; node < graph.node_count; node++) {
        FOR_EACH_EDGE(edge, &graph, node) {
            if (edge_is_pointer(&graph, edge)) bit_set(is_target, edge->target);
            owners[edge->target] += owns_object(&graph, edge);
        }
    }
    for (Node node = graph.root_count; node < graph.node_count; node++) {
        size_t count =
            has_ended(node) ? count_get((id)graph.addresses[node]) - 1 : graph.counts[node];
        if (count > owners[node]) bit_set(is_in_use, node);
    }
    graph_spread(&graph, is_in_use, owns_object);
    Array remnants = {0};
    for (Node node = graph.root_count; node < graph.node_count; node++)
        if ((bit_is_set(is_target, node) || bit_is_set(is_in_use, node)) && has_ended(node))
            ARRAY_ADD(&remnants, Remnant, (id)graph.addresses[node], bit_is_set(is_in_use, node));
    write_results(freeze, remnants.items, remnants.count * sizeof(Remnant));
}
