// When to collect, and how hard. The pacer sets a goal for the shared bytes from what the last full
// cycle found alive, and starts the next so that it should end as the goal is reached. A thread
// that gets ahead of the marking helps with it, and one that passes the goal also pauses.
#pragma once

#include "collector/mutator.h"

#include <autumn/gc.h>

size_t pacer_shared_bytes(void);
size_t pacer_heap_limit(void);
// Up to this size, the heap grows or keeps empty spans to save time.
size_t pacer_ample_bytes(void);

// Adds what a thread has published.
void pacer_report(Mutator *mutator);
// Whether pacer_pace has anything to do.
bool pacer_needs_attention(void);
// By a running thread that is about to take more memory. It may be met meanwhile.
void pacer_pace(Mutator *me);
// Before a large block is allocated.
void pacer_make_way(size_t size);
void pacer_note_freed(size_t bytes);

// Sets the goal and the triggers again. Any thread may call it, as after a change of settings.
void pacer_plan(void);
// AUTUMN_GC_LOCAL if no cycle is due.
autumn_gc_collection pacer_due(void);
// The kind that the ratio calls for next.
autumn_gc_collection pacer_next_by_ratio(void);

void pacer_begin_cycle(bool is_full);
void pacer_end_cycle(bool is_full, size_t marked);
void pacer_reset_after_fork(void);
