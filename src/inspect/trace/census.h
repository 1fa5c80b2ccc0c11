// Live objects and their bytes, by class, counted in a frozen copy of the process.
#pragma once

#include "os/base.h"

typedef void CensusVisitor(void *context, const char *name, uint64_t count, uint64_t bytes);

// A name may come more than once. Returns NULL, or what went wrong.
const char *census_take(CensusVisitor *visit, void *context);
