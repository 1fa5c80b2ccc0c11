// Gathers from the tree what slots.h and keepers.h decide by.
#ifndef AUTUMN_MIGRATE_FACTS_H
#define AUTUMN_MIGRATE_FACTS_H

#include "migrate/ownership/slots.h"
#include "migrate/tree/syntax.h"

void facts_note(Node *node);

// Notes what the type says about the slot.
void facts_note_type(Slot *slot, CXType type);

#endif
