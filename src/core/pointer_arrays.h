#pragma once

#include "core/policy.h"
#include "core/vector.h"

// The ivar of an NSPointerArray.
typedef struct {
    Vector words;
    const Policy *policy;
} Pointers;

// Gives an empty one a policy that it then owns.
void pointer_array_adopt_policy(NSPointerArray *array, const Policy *policy);
