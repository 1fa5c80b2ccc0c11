// What a function does with a variable at each use, and what it can do next.
#ifndef AUTUMN_MIGRATE_USES_H
#define AUTUMN_MIGRATE_USES_H

#include "migrate/ownership/conventions.h"

static inline bool is_local(const Node *use) {
    return use && use->variable && use->variable->storage <= PARAMETER;
}

// An ivar or a global.
static inline bool is_slot(const Node *use) {
    return use && use->variable && use->variable->storage >= IVAR;
}

static inline bool is_self(const Node *use) { return use && use->kind == CXCursor_ObjCSelfExpr; }

// It is no ivar of another object.
static inline bool is_own_slot(const Node *use) {
    return is_slot(use) && (!use->first || is_self(uncast(use->first)));
}

// A release of any kind.
static inline bool is_giving_up(const Node *node) {
    return node && (node->operation == RELEASE || node->operation == AUTORELEASE ||
                    node->operation == DESTROY || node->operation == DRAIN);
}

// The outermost expression that has the same reference as its value.
Node *carrier(Node *node);
// The use of the variable whose reference the expression is, or NULL.
Node *subject(Node *node);
// The use of the object variable in which the node's value is stored, or NULL.
Node *holder_of(Node *node);

// What is done to the variable at this use, as a target: a store, a retain or a release. Or NULL.
// `x = [x retain]` is a retain, and no store.
Node *action_on(Node *use);
bool is_overwritten(Node *use);
// Something else may store in it: its address is taken, or it is the variable of a for-in loop.
bool is_filled(Node *use);
// The call to which the variable's address goes as an out-parameter, or NULL.
Node *call_filling(Node *use);
// Whether an NSCoder writes a retained object into the ivar, and the method leaves it at that.
bool is_decoded(Node *use);
// The statement `[[x retain] autorelease];` around this use of x, or NULL.
Node *lone_autorelease_of(Node *use);
Node *first_use(Node *use);
Node *last_use(Node *use);
// The block that this use is in, if the variable is a __block one from outside that. Or NULL.
Node *block_sharing(Node *use);

typedef enum {
    READ = 1 << 0,
    STORED = 1 << 1,
    RETAINED = 1 << 2,
    GIVEN_UP = 1 << 3,
    RETURNED = 1 << 4,
    PUT_IN_SLOT = 1 << 5,
    FOUND_NIL = 1 << 6,
    OTHER_CODE_RUNS = 1 << 7, // A later statement sends a message or calls a function.
    FUNCTION_ENDS = 1 << 8,
} Event;

// Follows each path after `node` up to the first of the `wanted` events, and returns all that
// happens at those points. `place` is a variable, or an element of one.
unsigned next_events(Node *node, Node *place, unsigned wanted);

// Sets `may_drop` on the stores of this function in the slot whose first use this is.
void find_drops(Node *first);

// Whether the function could read the place after `node`, before it stores in it.
bool is_read_after(Node *node, Node *place);

#endif
