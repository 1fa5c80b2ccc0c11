// Without ARC a pool keeps an autoreleased object, so a place that does not retain it can still use
// it. ARC may end the object at once. So each object that can reach such a place is traced back to
// its origin, and there it is put in the pool as before.
//
// A keeper is anything that objects flow into: a variable or a parameter. Except for a local
// variable, it goes by a name that is the same in all files.
#ifndef AUTUMN_MIGRATE_KEEPERS_H
#define AUTUMN_MIGRATE_KEEPERS_H

#include "migrate/tree/syntax.h"

// An expression whose object may be kept only by a pool, or only by a leak.
typedef struct Origin {
    Place place;
    const char *callee; // The project's method or function that gave it, or NULL.
    const char *prefix;
    bool is_leak, can_be_pooled, is_pooled;
} Origin;

Origin *origin_at(Node *node);

// The keeper for casts to C pointers and the like, which never retain.
#define UNRETAINED "unretained"

const char *keeper_of_argument(const char *callee, unsigned position);
void keepers_note_value(const char *keeper, Node *value);
void keepers_note_flow(const char *keeper, const char *from);
// It matters if the object was in a slot that was lent, or if it lends `self`.
void keepers_note_autorelease(Node *autorelease);
// A class method's name gets a plus, since a factory often has the name of a getter.
const char *keepers_name_of(CXCursor callee);
// For a callee that is the project's, but whose code may not be among the named files.
void keepers_note_unseen_use(const char *callee, Node *value);
// A getter returns only what an ivar or a global holds.
void keepers_note_definition(const char *name, bool is_getter);

// Once all files have been read, pools or reports all that can reach those keepers and UNRETAINED.
void keepers_mark_unretained(const char *keeper);
void keepers_settle(void);

#endif
