// The steps of the mutator. Most move a pointer and erase the original, since a second pointer to a
// node would hide the loss of the first.
#pragma once

#include "movers.h"

enum { LONGEST_RANGE = 12, COUNTED_NODES = 256, LINKS = 64 };

// Each step has two locked nodes, which may be one. It may return a node for the thread to hold.
typedef Node *Step(Node *first, Node *second);

static size_t random_slot(Node *node) { return random_below(shadow_of(node)->slot_count); }

// The length of a range that fits at `index`.
static size_t fitted(size_t count, Node *node, size_t index) {
    size_t room = shadow_of(node)->slot_count - index;
    return count < room ? count : room;
}

static void copy_range(Node *to, size_t to_index, Node *from, size_t from_index, size_t count) {
    for (size_t i = 0; i < count; i++) load_slot(from, from_index + i);
    Mover *mover = to == from ? by_memmove : movers[random_below(sizeof movers / sizeof *movers)];
    mover(slots_of(to) + to_index, slots_of(from) + from_index, count);
    for (size_t done = 0; done < count; done++) {
        size_t i = to_index > from_index ? count - 1 - done : done;
        shadow_of(to)->slots[to_index + i] = shadow_of(from)->slots[from_index + i];
    }
}

static Node *plant_local_nodes(Node *holder, Node *unused) {
    (void)unused;
    size_t index = random_slot(holder), count = fitted(1 + random_below(4), holder, index);
    copy_range(holder, index, new_filled_node(count), 0, count);
    return NULL;
}

static Node *move_range(Node *to, Node *from) {
    size_t to_index = random_slot(to), from_index = random_slot(from);
    size_t count = fitted(fitted(1 + random_below(LONGEST_RANGE), to, to_index), from, from_index);
    copy_range(to, to_index, from, from_index, count);
    if (to != from && !one_in(8))
        for (size_t i = 0; i < count; i++) store_slot(from, from_index + i, NULL);
    return NULL;
}

static Node *swap_words(Node *first, Node *second) {
    size_t i = random_slot(first), j = random_slot(second);
    Node *moved = load_slot(first, i);
    store_slot(first, i, load_slot(second, j));
    store_slot(second, j, moved);
    return NULL;
}

static void swap_slots_by_bytes(Node *first, size_t i, Node *second, size_t j, size_t rarity,
                                autumn_gc_collection kind) {
    swap_bytes(slots_of(first) + i, slots_of(second) + j, random_below(rarity * 8), kind);
    Shadow *moved = shadow_of(first)->slots[i];
    shadow_of(first)->slots[i] = shadow_of(second)->slots[j];
    shadow_of(second)->slots[j] = moved;
}

static Node *swap_shared_bytes(Node *first, Node *second) {
    swap_slots_by_bytes(first, random_slot(first), second, random_slot(second), 2000,
                        AUTUMN_GC_YOUNG);
    return NULL;
}

static Node *swap_local_bytes(Node *unused, Node *also_unused) {
    (void)unused, (void)also_unused;
    Node *node = new_filled_node(4);
    swap_slots_by_bytes(node, 0, node, 1, 100, AUTUMN_GC_LOCAL);
    return node;
}

static Node *sort_range(Node *holder, Node *unused) {
    (void)unused;
    size_t index = random_slot(holder), count = fitted(one_in(200) ? 2000 : 8, holder, index);
    for (size_t i = 0; i < count; i++) load_slot(holder, index + i);
    qsort(slots_of(holder) + index, count, sizeof(Node *), compare_nodes);
    qsort(shadow_of(holder)->slots + index, count, sizeof(Shadow *), compare_shadows);
    return NULL;
}

static Node *take_out(Node *holder, Node *unused) {
    (void)unused;
    size_t index = random_slot(holder);
    Node *taken = load_slot(holder, index);
    store_slot(holder, index, NULL);
    return taken;
}

// A local block becomes the only holder of a shared one, and the shared one points back.
static Node *wrap_in_local_node(Node *holder, Node *unused) {
    Node *wrapper = new_tree(2), *taken = take_out(holder, unused);
    store_slot(wrapper, random_slot(wrapper), taken);
    if (taken && one_in(4) && try_lock(taken)) {
        store_slot(taken, random_slot(taken), wrapper);
        unlock(taken);
    }
    return wrapper;
}

// Nodes that are held by nothing but an external count.
static Shadow *_Atomic counted[COUNTED_NODES];

static Node *exchange_counted(size_t index, Node *node) {
    autumn_gc_retain(node);
    Shadow *shadow = atomic_exchange(&counted[index], shadow_of(node));
    if (!shadow) return NULL;
    Node *volatile previous = verified(reveal(shadow->address), shadow);
    autumn_gc_release(previous);
    return previous;
}

static Node *count_externally(Node *holder, Node *unused) {
    Node *node = one_in(2) ? new_tree(2) : take_out(holder, unused);
    return exchange_counted(random_below(COUNTED_NODES), node);
}

// A node that is held by nothing but the global in which `strtok` keeps its place.
static Shadow *kept_by_libc;
static atomic_bool libc_is_busy;

static Node *leave_with_libc(Node *unused, Node *also_unused) {
    (void)unused, (void)also_unused;
    if (!one_in(500) || atomic_exchange(&libc_is_busy, true)) return NULL;
    Node *volatile previous = NULL;
    if (kept_by_libc) {
        verified(reveal(kept_by_libc->address), kept_by_libc);
        previous = verified((Node *)(strtok(NULL, ",") - 2), kept_by_libc);
    }
    Node *node = new_tree(2);
    kept_by_libc = node->shadow;
    CHECK(strtok(node->text, ",") != NULL);
    atomic_store(&libc_is_busy, false);
    return previous;
}

// Disappearing links, which are read with plain loads. Their nodes start as garbage, and have no
// slot that is in use, because a dead node's shadow is not kept up.
typedef struct {
    Node *volatile node;
    Shadow *shadow;
} Link;
static _Thread_local Link *links;

static Node *read_link(Node *unused, Node *also_unused) {
    (void)unused, (void)also_unused;
    Link *link = &links[random_below(LINKS)];
    Node *node = link->node;
    if (node && one_in(20)) {
        verified(node, link->shadow);
        if (!one_in(10)) return NULL;
        // It comes back to life, and may gain children, so the link has to go.
        GC_unregister_disappearing_link((void **)&link->node);
        link->node = NULL;
        return node;
    }
    if (node) return NULL;
    link->node = node = new_node(1);
    link->shadow = node->shadow;
    CHECK(GC_general_register_disappearing_link((void **)&link->node, node) == GC_SUCCESS);
    return NULL;
}

static Step *const steps[] = {
    plant_local_nodes,  plant_local_nodes, plant_local_nodes, move_range, move_range, swap_words,
    swap_words,         swap_shared_bytes, swap_local_bytes,  sort_range, take_out,   take_out,
    wrap_in_local_node, count_externally,  leave_with_libc,   read_link};
