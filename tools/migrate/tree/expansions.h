// Reads each use of RETAIN, ASSIGN and their kind as one operation.
#ifndef AUTUMN_MIGRATE_EXPANSIONS_H
#define AUTUMN_MIGRATE_EXPANSIONS_H

#include "migrate/tree/syntax.h"

// If the node is such a use, leaves the macro's arguments as its only parts. A macro that has the
// name but does something else stays expanded, and is treated as any other of the project's.
void expansion_fold(Node *node);

#endif
