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

typedef struct {
    const char *key, *name;
    LIST(Place) declarations; // Of its name.
    LIST(Attribute) attributes;
    Classes classes; // That of its type, and those above.
    // An example of each, or a place with no source.
    Place owned, borrowed, fragile;
    bool is_ivar, is_implemented, is_released, is_plain_value, is_marked_unretained, refuses_weak;
} Slot;

Slot *slot_named(const char *key);

// The caller uses a method, a function, a property or a slot. Each goes by its name or key.
void slots_note_use(const char *caller, const char *used);
// `classes` are one whose objects take no weak references, and those above it.
void slots_note_refusal_of_weak(const Classes *classes);

// An argument is named by the callee and its position.
void slots_note_fragile_argument(const char *callee, unsigned position, Place place);
void slots_note_kept_argument(const char *callee, unsigned position, const Slot *slot);
// The synthesized or written setter is given nil, which releases.
void slots_note_setter(const char *setter, Slot *slot);
void slots_note_clearing(const char *setter);

void slots_decide(bool to_collector);

#endif
