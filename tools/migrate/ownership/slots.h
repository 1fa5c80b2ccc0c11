// A slot is an ivar or a global. Without ARC nothing declares whether it owns its object, so the
// stores and releases in all the files decide.
#ifndef AUTUMN_MIGRATE_SLOTS_H
#define AUTUMN_MIGRATE_SLOTS_H

#include "migrate/text/source.h"

typedef LIST(const char *) Classes;

// Where a property's ownership is, or would be, written. It goes between the two texts.
typedef struct {
    Place place;
    const char *before, *after;
} Attribute;

// A call that is given the address of a slot.
typedef struct {
    Place place;
    const char *callee;
} Loan;

typedef struct {
    const char *key, *name;
    const char *owner;        // The class of an ivar.
    LIST(Place) declarations; // Of its name.
    LIST(Attribute) attributes;
    LIST(Loan) loans;
    Classes classes; // That of its type, and those above.
    // An example of each kind of store, or a place with no source.
    Place owned, borrowed;
    Place replaced; // An owned one in a global, which may have an object already.
    bool is_ivar, is_implemented, is_released, is_plain_value, refuses_weak;
    bool is_marked_unretained, is_marked_strong, is_given_c_pointer, has_doubtful_store;
    bool is_left_owning;   // Some function gives it a reference, and does not take that away again.
    bool is_left_pointing; // The same for an object that it does not retain.
    bool is_strong;        // The decision.
} Slot;

Slot *slot_named(const char *key);

void slots_note_implementation(const char *class_name);
// `classes` are one whose objects take no weak references, and those above it.
void slots_note_refusal_of_weak(const Classes *classes);

// The setter releases the slot, so it does that for whoever gives it nil.
void slots_note_setter(const char *name, Slot *slot);
void slots_note_clearing(const char *setter);

// A variable would keep an object of those classes past a release of something else.
void slots_note_lingering(Place place, const char *name, Classes classes);

// Qualifies each slot or reports it, once all files have been read.
void slots_decide(bool to_collector);

#endif
