// Counts objects by class while the program runs on, so the numbers are close but not exact. Unlike
// census.h it stops no thread. Under the collector it sees the shared blocks that are not yet
// freed.
#pragma once

#include "inspect/trace/census.h"

// As census_take. A signal handler that exits gets here from anywhere, so this never calls malloc,
// and gives up on a lock that stays held.
const char *tally_classes(Array *rows);
