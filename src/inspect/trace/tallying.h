// Counts objects by class while the program runs on, so the numbers are close but not exact. Unlike
// census.h it stops no thread. Under the collector it sees the shared blocks that are not yet
// freed.
#pragma once

#include "inspect/trace/census.h"

// A name may come more than once. The visitor runs under the runtime lock.
void tally_classes(CensusVisitor *visit, void *context);
