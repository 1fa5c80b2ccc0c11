// Finding the counted objects that can be freed for certain, and an order in which to do it.
//
// An object is garbage if strong edges from garbage account for its whole count, and nothing else
// has so much as a word that points into it. No thread can then be using it, so its edges and its
// count stay as the copy saw them, unless a weak reference is loaded.
#pragma once

#include "inspect/freeze.h"
#include "runtime/class.h"

typedef struct {
    id object;
    uint32_t references; // Those that it has left when the steps before it are done.
    // Otherwise it dies here, and if it has references left, a cycle has to be broken.
    bool is_only_checked;
    bool starts_group; // There is no pointer from one group to another.
} Step;

// A FrozenJob. It leaves an array of steps in the file.
void garbage_plan(const Freeze *freeze);
