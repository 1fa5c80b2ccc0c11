// Allocating collected blocks. The thread is running.
#pragma once

#include "collector/mutator.h"

#define LARGEST_BLOCK (WINDOW_SIZE / 2)

// For a thread whose run is used up, or hidden for an observer. NULL unless its span has a block.
void *allocate_from_next_run(size_t size, Kind kind);
// A zeroed block, or NULL if a full collection has not made room for it.
void *allocate_block(size_t size, size_t alignment, Kind kind);
// The same for an unscanned block above LARGEST_SMALL_STRIDE, which need not be zeroed.
void *allocate_large_to_fill(size_t size);
// As the first, but it stops the program with a message.
void *allocate_or_stop(size_t size, Kind kind);
// Why an allocation of this size failed: a format that takes the size.
const char *allocation_failure(size_t size);
