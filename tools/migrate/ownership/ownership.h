// Who owns a value in code that counts by hand, going by the naming conventions and by what one
// function does with its variables.
#ifndef AUTUMN_MIGRATE_OWNERSHIP_H
#define AUTUMN_MIGRATE_OWNERSHIP_H

#include "migrate/tree/syntax.h"

bool is_in_family(const char *selector, const char *family);
bool has_owning_name(const char *selector);
bool is_in_initializer(const Node *node);
bool is_in_dealloc(const Node *node);

static inline bool is_local(const Node *use) {
    return use && use->variable && use->variable->storage <= PARAMETER;
}

// An ivar or a global.
static inline bool is_slot(const Node *use) {
    return use && use->variable && use->variable->storage >= IVAR;
}

// A release of any kind.
static inline bool is_giving_up(const Node *node) {
    return node && (node->operation == RELEASE || node->operation == AUTORELEASE ||
                    node->operation == DESTROY || node->operation == DRAIN);
}

// The expression is a reference that someone must give up.
bool is_owned(Node *node);
// The same for a Core Foundation pointer.
bool is_created(Node *node);
bool promises_owned_result(const Node *function);

// It is nil or a literal, for which counts do not matter.
bool is_immortal(Node *node);

// A string or the like: no program can see when it ends, as long as it outlives its uses.
bool is_plain_value(CXType type);

// Only a pool or a leak keeps the object now, so under ARC it may end sooner.
bool is_fragile(Node *node);

// The outermost expression that has the same reference as its value.
Node *carrier(Node *node);
// The use of the variable whose reference the expression is, or NULL.
Node *subject(Node *node);

// What is done to the variable at this use, as a target: a store, a retain or a release. Or NULL.
Node *action_on(Node *use);
bool is_overwritten(Node *use);
bool is_acquired(Node *use);
Node *first_use(Node *use);

// Whether the function could read the variable after `node`, before it stores in it.
bool is_read_after(Node *node, Node *use);

// The local variable keeps its object past its last use, which ARC does only when it is told to.
bool needs_precise_lifetime(Node *declaration);
#define PRECISE_LIFETIME "__attribute__((objc_precise_lifetime))"

// The function is main, and never returns. What its outermost pool holds then lasts for good.
bool ends_by_exit(const Node *function);

bool is_jump(const Node *statement);

#endif
