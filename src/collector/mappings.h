// Memory for the collector's own use, straight from the kernel.
#pragma once

#include "os/base.h"

// Zeroed memory, or a stop with a message. The first is never given back.
void *must_map(size_t size);
void *must_map_for_now(size_t size);
// Visits what `must_map` has given.
void mappings_visit(void (*visit)(const void *start, size_t size));
