// The functions of src/collector/inlined.c, and those of the runtime that it lists.
#ifndef AUTUMN_BARRIERS_FAST_PATHS_H
#define AUTUMN_BARRIERS_FAST_PATHS_H

#include "ir/ir.h"

void link_fast_paths(void);
Value runtime_function(const char *name);

// Builds a call that does not throw.
Value build_runtime_call(const char *name, Value *arguments);
#define CALL(name, ...) build_runtime_call(name, (Value[]){__VA_ARGS__})

// Room for a Crossing in the function's frame.
Value new_crossing(Value function);

#endif
