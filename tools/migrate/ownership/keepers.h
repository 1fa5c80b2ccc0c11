// Without ARC a pool keeps an autoreleased object, so a place that does not retain it can still use
// it. ARC may end the object at once. So each object that can reach such a place is traced back to
// its origin, and there it is put in the pool as before.
//
// A keeper is anything that objects flow into: a variable or a parameter. Except for a local
// variable, it goes by a name that is the same in all files.
#ifndef AUTUMN_MIGRATE_KEEPERS_H
#define AUTUMN_MIGRATE_KEEPERS_H

#include "migrate/ownership/slots.h"
#include "migrate/tree/syntax.h"

// An expression whose object may be kept only by a pool, or only by a leak.
typedef struct Origin {
    Place place;
    const char *callee; // The project's method or function that gave it, or NULL.
    const char *prefix, *function;
    const Slot *dropped; // It is a store that leaks, provided that this slot is left owning.
    bool is_leak, can_be_wrapped, is_in_short_pool, is_pooled;
} Origin;

Origin *origin_at(Node *node);

// The keeper for casts to C pointers and the like, which never retain.
#define UNRETAINED "unretained"
// The keeper for uses that are over before the innermost pool ends, such as `self` in a caller.
#define PASSING "passing"

const char *keeper_of_argument(const char *callee, unsigned position);
const char *keeper_of_result(const char *getter);
void keepers_note_value(const char *keeper, Node *value);
void keepers_note_flow(const char *keeper, const char *from);
// The same for a keeper that retains. Once it lets go, a pool may again be all that has the object.
void keepers_note_owned(const char *keeper, Node *value);
void keepers_note_owned_flow(const char *keeper, const char *from);
// The collection is given the item.
void keepers_note_item(Node *collection, Node *item);
// The store at this use may leak the slot's former object.
void keepers_note_drop(const Slot *slot, Node *use);
// It matters if the object was in a slot that was lent, or if it lends `self`.
void keepers_note_autorelease(Node *autorelease);
// A class method's name gets a plus, since a factory often has the name of a getter.
const char *keepers_name_of(CXCursor callee);
// For a callee that is the project's, but whose code may not be among the named files.
void keepers_note_unseen_use(const char *callee, Node *value);
// A getter returns only what an ivar or a global holds.
void keepers_note_definition(const char *name, bool is_getter);

// Once all files have been read, pools or reports all that can reach that slot, and the two
// keepers above.
void keepers_mark_unretained(const Slot *slot);
void keepers_settle(void);

#endif
