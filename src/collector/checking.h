// What a checker is told of collected blocks. Under one, blocks are allocated one by one, and
// garbage is scribbled on, which also forbids it.
#pragma once

#include "collector/units.h"

void checking_start(void);

// What a block has after the bytes that were asked for. Its last word but one holds their number.
FAST_PATH size_t red_zone_size(void) { return checker_watches_bounds() ? 32 : 0; }

// Before anything is written to memory that may have been garbage.
void checking_reuse(uintptr_t start, size_t size);
// For a block that is zeroed.
void checking_set_bounds(uintptr_t block, size_t size);
// For a block that is scribbled on.
void checking_forbid(const Unit *unit, uintptr_t block);

// Finalizers follow all that the program did before their blocks were found to be garbage.
void checking_note_garbage(void);
void checking_before_finalizer(void);
