// Short ways to configure a pointer container.
#pragma once

#include "behaviour.h"

#define OPTIONS(memory, personality)                                                               \
    (NSPointerFunctions##memory##Memory | NSPointerFunctions##personality##Personality)
#define COPY_IN NSPointerFunctionsCopyIn
#define WORD(number) ((void *)(intptr_t)(number))

static inline NSPointerFunctions *functions(NSPointerFunctionsOptions options) {
    return [NSPointerFunctions pointerFunctionsWithOptions:options];
}

static inline NSHashTable *table_with(NSPointerFunctions *chosen) {
    return AUTO([[NSHashTable alloc] initWithPointerFunctions:chosen capacity:0]);
}
