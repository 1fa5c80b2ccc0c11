#include "collector/local.h"

#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "collector/settings.h"
#include "collector/solitude.h"
#include "collector/statistics.h"
#include "collector/verify.h"
#include "os/system.h"

// A word is whole again long before the thread has made this many local collections of its own.
enum { OLDEST_TORN = 3 };

size_t local_bytes(const Mutator *mutator) {
    size_t bytes = mutator->allocated_bytes;
    for (const Span *span = mutator->spans; span; span = span->next) {
        const Unit *unit = unit_of((uintptr_t)span->start);
        const Run *run = &mutator->runs.of[unit->kind][unit->size_class];
        if ((uintptr_t)run->first - unit->first_block < unit->extent)
            bytes -= __builtin_popcountl(run->free) * unit->stride;
    }
    return bytes;
}

static void close_runs(Mutator *mutator) {
    if (mutator->spans) fetch_add(&totals.allocated_bytes, local_bytes(mutator));
    for (const Span *span = mutator->spans; span; span = span->next) {
        const Unit *unit = unit_of((uintptr_t)span->start);
        mutator->runs.of[unit->kind][unit->size_class] = (Run){0};
        mutator->searches[unit->kind][unit->size_class].unit = NULL;
    }
}

void local_abandon(Mutator *mutator) {
    close_runs(mutator);
    if (settings.scribbles) scribble_local_garbage(mutator);
    pool_give_back(mutator->spans);
    mutator->spans = NULL;
    mutator->span_count = mutator->allocated_bytes = 0;
    pacer_report(mutator);
}

void local_collect(Mutator *mutator) {
    barrier_escape_roots(mutator);
    if (settings.verifies && mutator->spans) verify_local_garbage(mutator);
    local_abandon(mutator);
}

void local_collect_own(Mutator *me) {
    uint64_t start = UNLIKELY(collector_observer.did_collect) ? system_nanoseconds() : 0;
    if (++me->torn_age == OLDEST_TORN) me->torn = (Kept){0};
    local_collect(me);
    solitude_begin(me);
    if (!settings.collects_locally) return;
    fetch_add(&totals.collections[AUTUMN_GC_LOCAL], 1);
    if (UNLIKELY(start)) collector_observer.did_collect(AUTUMN_GC_LOCAL, start, 0, 0);
}
