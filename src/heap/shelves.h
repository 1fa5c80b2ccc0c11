// Shelves hold the spans that have free blocks: one shelf for each size class in each arena.
// Threads trade blocks with them in batches, and are spread over the arenas to avoid each other.
#pragma once

#include "heap/size_class.h"

enum { ARENA_COUNT = 8 };

// Stores up to `wanted` blocks, the lowest address last. Returns how many: zero if memory is out.
size_t shelves_take(unsigned arena, unsigned size_class, void **blocks, size_t wanted);
// The blocks may come from any arena and thread.
void shelves_give_back(void *const *blocks, size_t count);

// Whether no thread holds one of the heap's locks.
bool shelves_are_quiet(void);
