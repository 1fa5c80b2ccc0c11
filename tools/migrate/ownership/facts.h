// Gathers from the tree what slots.h and keepers.h decide by.
#ifndef AUTUMN_MIGRATE_FACTS_H
#define AUTUMN_MIGRATE_FACTS_H

#include "migrate/ownership/slots.h"
#include "migrate/tree/syntax.h"

void facts_note(Node *node);

// Under ARC the variable would keep its object from this use until after a release of another.
void facts_note_lingering(const Node *use);

// Notes what the type says about the slot.
void facts_note_type(Slot *slot, CXType type);

#endif
