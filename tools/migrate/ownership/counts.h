// Counts the references that each local variable owns, along every path through its function.
//
// A variable hands its reference over where it is stored or returned, unless the function can
// still release it afterwards.
#ifndef AUTUMN_MIGRATE_COUNTS_H
#define AUTUMN_MIGRATE_COUNTS_H

#include "migrate/ownership/uses.h"

// What an expression can be. It is neither if it is always nil or a literal.
enum { OWNED = 1, BORROWED = 2 };

// The `leak` of a declaration: where the variable is left with a reference. The last is for one of
// main's that is given new objects and never releases them, so that the process is their owner.
enum { NO_LEAK, LEAKS_ON_A_PATH, LEAKS_ALWAYS, LASTS_UNTIL_EXIT };

// Sets that, `last_release`, and `is_overreleased` on each release of what may be borrowed.
void counts_follow(Node *function);

// These are for a function that has been followed.
unsigned ownership_of(Node *node);
static inline bool is_owned(Node *node) { return ownership_of(node) & OWNED; }
static inline bool is_borrowed(Node *node) { return ownership_of(node) & BORROWED; }
// The variable gains a reference at this use.
bool is_acquired(Node *use);

#endif
