// The runtime's variables hold no roots. In a shared library they fill a segment; in a static
// program they lie among the program's.
#pragma once

#include "os/base.h"

typedef void DataVisitor(void *context, uintptr_t start, uintptr_t end, bool is_runtimes);

// Visits the parts of an image's writable segment, in order.
void own_data_split(uintptr_t start, uintptr_t end, DataVisitor *visit, void *context);
