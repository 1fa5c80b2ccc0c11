// The roots that belong to no stack: data segments, thread-local variables and added ranges.
#pragma once

#include "collector/mutator.h"

INTERNAL Lock roots_lock;
// Held while the dynamic linker's list is, which a child of fork could never take.
INTERNAL Lock image_scan_lock;

// The visitor runs under a lock, and its range stays mapped meanwhile.
void roots_visit(RangeVisitor *visit, void *context);
// The same without the data segments.
void roots_visit_ranges(RangeVisitor *visit, void *context);
// Removes a thread's thread-local variables.
void roots_remove_owned(const Mutator *owner);
