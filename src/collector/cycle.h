// Young and full collections: the steps of docs/collector.md, and who runs them.
#pragma once

#include "collector/links.h"

#include <autumn/gc.h>

// Above zero while collections are disabled.
INTERNAL unsigned disable_count;
// From the beginning of a young or full cycle to the end of its sweep.
INTERNAL bool cycle_is_under_way;

static inline bool may_collect(const Mutator *me) {
    return !load_relaxed(&disable_count) && !me->is_in_handler && !links_are_held();
}

// These are for a running thread. The first two leave the work to the collector's own, which also
// runs whatever the pacer finds due. AUTUMN_GC_LOCAL asks for nothing more.
void collect_later(autumn_gc_collection kind);
// For a thread that must not be met. False if the collector has no thread.
bool collect_if_possible(autumn_gc_collection kind);
// Returns when those have run.
void collect_what_was_asked(void);
// Runs one young or full cycle here, after any that is under way. It does not wait for finalizers.
void collect_now(autumn_gc_collection kind);
// Any kind, and its finalizers too.
void collect_and_finalize(autumn_gc_collection kind);
void collect_for_room(Mutator *me);
// Calls `action` as the thread that runs the cycle, with no cycle under way.
void between_cycles(void (*action)(void *), void *context);

void cycle_reset_after_fork(void);
