// What few objects have: weak references, associations, a lock, methods of their own. It is found
// through the heap's side word, a class's state, or else a table, and lasts until the object is
// destroyed.
#pragma once

#include "heap/heap.h"
#include "objects/local.h"

enum { POLICY_OWNS = 1, POLICY_COPIES = 2 };

typedef struct {
    const void *key;
    id value; // Nil if the entry is unused.
    objc_AssociationPolicy policy;
} Association;

typedef struct Monitor {
    Mutex mutex;
    uint32_t depth;
    const Local *holder;
    // For a class's monitor: its holder's list of them.
    id cls;
    struct Monitor *next_held;
} Monitor;

typedef struct Side {
    struct WeakCell *weak_cell; // Set under the object's guard.
    // Threads that are asking the class for a reference, and in which generation of forks.
    uint32_t weak_readers, readers_generation;

    bool weak_is_closed; // In the heap: the object has said that it is dying.

    // Outside the heap, under the table's lock. A record that is neither kept nor borrowed goes.
    bool is_kept;
    uint32_t borrowers;

    Monitor monitor;

    // Under the object's guard. Most objects have a single association.
    Association first_association;
    Table more_associations;
    Class hidden_class, borrowed_class;
    id prototype;
} Side;

// For going through a record's associations, under the guard. The last two start as NULL.
typedef struct {
    const Side *side;
    const Association *association;
    TableEntry *entry;
} AssociationWalk;

static inline bool side_next_association(AssociationWalk *walk) {
    if (!walk->association) {
        walk->association = &walk->side->first_association;
        if (walk->association->value) return true;
    }
    walk->entry = table_next(&walk->side->more_associations, walk->entry);
    if (walk->entry) walk->association = walk->entry->value;
    return walk->entry;
}

// Nil and tagged pointers are in no span.
FAST_PATH Span *span_of_object(id object) { return is_tagged(object) ? NULL : span_at(object); }

Side *side_find_outside_heap(id object);

FAST_PATH Side *side_find(id object) {
    const Span *span = span_of_object(object);
    return LIKELY(span) ? heap_side_word(span, object) : side_find_outside_heap(object);
}

Side *side_make(id object);

// A record for any address, which lasts only while it is in use.
Side *side_borrow(const void *key);
void side_return(const void *key, Side *side, unsigned borrowings);

// For an object outside the heap, whose memory may be freed without the runtime being told.
void side_drop_if_unused(id object, Side *side);

// Clears weak references, lets go of associated values, and frees the record.
void side_destroy(id object);

// For a process in which nothing else runs: the records that are in the table.
void side_visit_outside_heap(void (*visit)(const Side *));

// A hidden class is disposed of when its object and all that have borrowed it are gone. The
// collector finalizes them in any order. Other classes are ignored.
void hidden_class_let_go(Class cls);

INTERNAL Stripes side_table_locks;
