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
    // The same, but a pointer that owns nothing leads to it or from it. So its memory has to stay,
    // and it must be seen to have died.
    STEP_AWAITS,
    // It is in a cycle that is about to be broken, and must be as it was.
    STEP_CHECKS,
    // It dies here. If it has references left, that breaks a cycle.
    STEP_ENDS,
} Action;

typedef struct {
    id object;
    union {
        uint64_t fingerprint;   // For a check.
        const char *class_name; // For the others, once the plan is secure.
    };
    uint32_t references; // Those that it has left when the steps before it are done.
    uint8_t action;
    bool starts_group; // There is no pointer from one group to another.
} Step;

// A hash of an object's own words and its associations. A change to a container shows in its words.
uint64_t garbage_fingerprint(id object);

// A FrozenJob. It leaves an array of steps in the file.
void garbage_plan(const Freeze *freeze);

// An object that has ended, and to which the heap still points.
typedef struct {
    id object;
    bool is_in_use; // Its owners lead back to a reference of the program's. No stale word counts.
} Remnant;

// A FrozenJob that leaves an array of them, for a collection that has one reference to each.
void garbage_find_remnants(const Freeze *freeze);
