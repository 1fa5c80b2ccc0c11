// The two passes of clang over the files. Each parses in parallel.
#ifndef AUTUMN_MIGRATE_PASSES_H
#define AUTUMN_MIGRATE_PASSES_H

#include "migrate/unit.h"

// Applies the rules to each file that compiles.
void pass_read(Units *units);

// Reports what does not compile in the results.
void pass_verify(Units *units);

#endif
