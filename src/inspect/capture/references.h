// What a root or a block points to. This is the one place that reads the program's pointers.
#pragma once

#include "inspect/capture/layouts.h"
#include "inspect/capture/roots.h"

typedef struct {
    uintptr_t word; // It may be anything. A weak reference has been resolved.
    Strength strength;
    Label label;
    size_t value;
    id key; // For LABEL_VALUE.
} Reference;

typedef void ReferenceVisitor(const Reference *reference);

void references_of_root(const Root *root, ReferenceVisitor *visit);
// The layout is NULL for a block that is no object.
void references_of_block(Extent block, const Layout *layout, ReferenceVisitor *visit);
// Only those with LABEL_STORAGE, to buffers whose own words need not be read.
void references_to_storage(id object, const Layout *layout, bool suspects_change,
                           ReferenceVisitor *visit);
void references_to_storage_of_roots(ReferenceVisitor *visit);
