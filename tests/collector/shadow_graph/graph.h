// A graph of collected nodes, and its shadow in `malloc` memory, where the collector does not look.
// A node's slots and its shadow's change together, under the shadow's lock.
#pragma once

#include "collect.h"

#include <stdatomic.h>

typedef struct Shadow {
    Hidden address;
    uint64_t serial;
    size_t slot_count;
    atomic_bool is_locked;
    atomic_uint last_audit;
    bool is_watched;
    Hidden link; // Disappears with the node, if that is watched.
    struct Shadow *next_made;
    struct Shadow *slots[];
} Shadow;

// The slots follow. Tables of roots have the same form, outside the heap.
typedef struct {
    char text[8]; // For the functions of libc that hand back or keep a pointer to a string.
    uint64_t serial;
    Shadow *shadow;
} Node;

static _Thread_local uint64_t random_state, last_serial;
static _Thread_local Shadow *shadows_made;

static size_t random_below(size_t bound) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (random_state >> 33) % bound;
}

static bool one_in(size_t count) { return random_below(count) == 0; }

static Node **slots_of(Node *node) { return (Node **)(node + 1); }
static size_t size_of_node(size_t slot_count) { return sizeof(Node) + slot_count * sizeof(Node *); }

__attribute__((noreturn)) static void report_loss(const Node *node) {
    fprintf(stderr, "a live block was freed: %p has the serial %lx\n", (const void *)node,
            (unsigned long)node->serial);
    _exit(1);
}

// A node may also be freed in the middle of a step, after it was verified.
static Shadow *shadow_of(const Node *node) {
    if (!node) return NULL;
    Shadow *shadow = node->shadow;
    if (!shadow || (uintptr_t)shadow == 0x5555555555555555) report_loss(node);
    return shadow;
}

static Node *give_shadow(Node *node, size_t slot_count) {
    Shadow *shadow = calloc(1, sizeof *shadow + slot_count * sizeof(Shadow *));
    CHECK(node != NULL && shadow != NULL);
    shadow->address = hide(node);
    shadow->slot_count = slot_count;
    shadow->next_made = shadows_made;
    shadows_made = shadow;
    *node = (Node){"x,y", shadow->serial = ++last_serial, shadow};
    return node;
}

static Node *new_node(size_t slot_count) {
    return give_shadow(autumn_gc_allocate(size_of_node(slot_count)), slot_count);
}

// The node must be the one that the shadow describes, and not freed or used again.
static Node *verified(Node *node, const Shadow *shadow) {
    CHECK(shadow ? hide(node) == shadow->address : node == NULL);
    if (node && (node->serial != shadow->serial || node->shadow != shadow)) report_loss(node);
    return node;
}

static Node *load_slot(Node *holder, size_t index) {
    return verified(slots_of(holder)[index], shadow_of(holder)->slots[index]);
}

static void store_slot(Node *holder, size_t index, Node *value) {
    slots_of(holder)[index] = value;
    shadow_of(holder)->slots[index] = shadow_of(value);
}

// No thread waits for a lock: it does something else.
static bool try_lock(Node *node) { return !atomic_exchange(&shadow_of(node)->is_locked, true); }
static void unlock(Node *node) { atomic_store(&shadow_of(node)->is_locked, false); }

// The sizes vary, so that two addresses differ in several bytes.
static Node *new_tree(int depth) {
    size_t slot_count = one_in(50) ? 1 + random_below(100) : 1 + random_below(6);
    Node *node = new_node(slot_count);
    for (int i = 0; depth > 0 && i < 2; i++)
        store_slot(node, random_below(slot_count), new_tree((int)random_below(depth)));
    if (one_in(200)) {
        Shadow *shadow = shadow_of(node);
        shadow->is_watched = true;
        shadow->link = shadow->address;
        CHECK(GC_general_register_disappearing_link((void **)&shadow->link, node) == GC_SUCCESS);
    }
    return node;
}

static Node *new_filled_node(size_t slot_count) {
    Node *node = new_node(slot_count);
    for (size_t i = 0; i < slot_count; i++) store_slot(node, i, new_tree((int)random_below(2)));
    return node;
}

// Whether this is the first visit in the given audit.
static bool visit(Shadow *shadow, unsigned audit) {
    return shadow && atomic_exchange(&shadow->last_audit, audit) != audit;
}

// Checks every node that the shadow of `root` reaches. No thread may change the graph meanwhile.
static void audit_from(Shadow *root, unsigned audit) {
    if (!visit(root, audit)) return;
    size_t count = 0, capacity = 16;
    Shadow **pending = malloc(capacity * sizeof *pending);
    CHECK(pending != NULL);
    for (pending[count++] = root; count > 0;) {
        Shadow *shadow = pending[--count];
        Node *node = verified(reveal(shadow->address), shadow);
        CHECK(!shadow->is_watched || shadow->link != 0);
        for (size_t i = 0; i < shadow->slot_count; i++) {
            load_slot(node, i);
            if (!visit(shadow->slots[i], audit)) continue;
            if (count == capacity) {
                Shadow **larger = realloc(pending, (capacity *= 2) * sizeof *pending);
                CHECK(larger != NULL);
                pending = larger;
            }
            pending[count++] = shadow->slots[i];
        }
    }
    free(pending);
}

// Frees the shadows that the audit did not reach, and counts those that have to wait for their
// watched node to die.
static size_t sweep_shadows(Shadow **list, unsigned audit) {
    size_t awaited = 0;
    while (*list) {
        Shadow *shadow = *list;
        bool is_live = shadow->last_audit == audit;
        if (is_live || *(volatile Hidden *)&shadow->link != 0) {
            awaited += !is_live;
            list = &shadow->next_made;
        } else {
            *list = shadow->next_made;
            free(shadow);
        }
    }
    return awaited;
}
