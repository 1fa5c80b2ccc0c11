// Live objects and their bytes, by class, counted in a frozen copy of the process.
#pragma once

#include "inspect/freeze/array.h"
#include "inspect/trace/trace_ring.h"

typedef struct {
    uint64_t count, bytes;
    char name[TRACE_NAME_SIZE];
} CensusRow;

// Fills an empty array with rows, in which a name may come more than once. Returns NULL, or what
// went wrong.
const char *census_take(Array *rows);
