// Counts of what the collector has done, and the timing of stalls.
#pragma once

#include "collector/mutator.h"

#include <autumn/gc.h>

// Any thread adds to these, atomically.
typedef struct {
    uint64_t collections[AUTUMN_GC_FULL + 1];
    uint64_t allocated_bytes, allocated_before_last_cycle, marked_bytes;
} Totals;
INTERNAL Totals totals;

// These nest. Only the thread itself times its stalls, so they do nothing for one that is seized.
void stall_begin(Mutator *me);
void stall_end(Mutator *me);
void stall_add_wait(Mutator *me, uint64_t nanoseconds);

static inline void stall_end_of_scope(Mutator *const *me) { stall_end(*me); }
#define STALL_FOR_SCOPE(me)                                                                        \
    AT_SCOPE_END(stall_end_of_scope) Mutator *const stalled = (stall_begin(me), me)

void statistics_log(void);
