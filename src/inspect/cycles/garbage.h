// Finding the counted objects that can be freed for certain, and an order in which to do it.
//
// An object is garbage if strong edges from garbage account for its whole count, and nothing else
// has so much as a word that points into it. No thread can then be using it, so its edges and its
// count stay as the copy saw them, unless a weak reference is loaded.
#pragma once

#include "inspect/freeze/freeze.h"
#include "runtime/class.h"

typedef enum {
    // It leads to no cycle, so it is left to die within its owner's disposal, as it always would.
    STEP_LEAVES,
    // It is in a cycle that is about to be broken, and must be as it was.
    STEP_CHECKS,
    // It dies here. If it has references left, that breaks a cycle.
    STEP_ENDS,
} Action;

typedef struct {
    id object;
    uint64_t fingerprint; // For a check.
    uint32_t references;  // Those that it has left when the steps before it are done.
    uint8_t action;
    bool starts_group; // There is no pointer from one group to another.
} Step;

// A hash of an object's own words and its associations. A change to a container shows in its words.
uint64_t garbage_fingerprint(id object);

// A FrozenJob. It leaves an array of steps in the file.
void garbage_plan(const Freeze *freeze);
