#pragma once

#include "core/map.h"

// Both are autoreleased. An array may change while it is enumerated backward, as in Cocoa.
NSEnumerator *array_enumerator(NSArray *array, bool is_backward);
NSEnumerator *map_enumerator(id owner, Column column);

// Fast enumeration for a class that has only an enumerator, which is needed for the first call.
NSUInteger enumerate_through(NSEnumerator *enumerator, NSFastEnumerationState *state, id *buffer,
                             NSUInteger capacity);
