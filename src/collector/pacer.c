#include "collector/pacer.h"

#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/pool.h"
#include "collector/settings.h"
#include "collector/statistics.h"
#include "collector/sweep.h"
#include "os/system.h"

enum {
    LEAST_HEADROOM = 4 << 20,
    LEAST_YOUNG = 1 << 20,
    MOST_YOUNG = 32 << 20,
    ASSIST_NANOSECONDS = 150 * 1000,
    MOST_NAPS = 200,
};

static _Alignas(CACHE_LINE) size_t escaped, freed;

// Written by the thread that runs the cycle, and by pacer_plan. A stale value only shifts a cycle.
static _Alignas(CACHE_LINE) struct {
    size_t live, goal, full_trigger, young_trigger;
    size_t escaped_at_begin, shared_at_begin, young_at_begin, escaped_during_full;
    size_t young_cycles; // Since the last full one.
    bool young_pays, is_running, is_full;
} plan = {.young_pays = true};

static size_t excess(size_t value, size_t over) { return value > over ? value - over : 0; }

size_t pacer_shared_bytes(void) { return excess(load_relaxed(&escaped), load_relaxed(&freed)); }

// The states take a sixteenth more, and the program has other memory too.
size_t pacer_heap_limit(void) {
    size_t others = smaller(settings.memory_limit / 4, 16 << 20);
    return smaller(settings.heap_limit, (settings.memory_limit - others) / 8 * 7);
}

void pacer_plan(void) {
    size_t headroom = greater(plan.live / 100 * settings.growth_percent, LEAST_HEADROOM);
    headroom = greater(headroom, excess(settings.least_goal, plan.live));
    size_t allowed = excess(pacer_heap_limit() / 8 * 7, plan.live);
    headroom = smaller(greater(headroom, 2 * settings.threshold), greater(allowed, LEAST_YOUNG));
    plan.goal = plan.live + headroom;
    size_t lead = greater(plan.escaped_during_full / 4 * 5, headroom / 8);
    plan.full_trigger = plan.goal - smaller(lead, headroom / 2);
    plan.young_trigger = settings.threshold
                             ? settings.threshold
                             : greater(smaller(headroom / 3, MOST_YOUNG), LEAST_YOUNG);
}

autumn_gc_collection pacer_next_by_ratio(void) {
    enum { DEFAULT_RATIO = 10 };
    size_t ratio = settings.ratio ? settings.ratio : DEFAULT_RATIO;
    return plan.young_cycles >= ratio ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG;
}

autumn_gc_collection pacer_due(void) {
    if (pacer_shared_bytes() >= plan.full_trigger) return AUTUMN_GC_FULL;
    if (load_relaxed(&escaped) - plan.escaped_at_begin < plan.young_trigger) return AUTUMN_GC_LOCAL;
    if (settings.ratio) return pacer_next_by_ratio();
    bool is_wanted = settings.threshold || (plan.young_pays && settings.is_generational);
    return is_wanted ? AUTUMN_GC_YOUNG : AUTUMN_GC_LOCAL;
}

void pacer_begin_cycle(bool is_full) {
    size_t now = load_relaxed(&escaped);
    plan.young_at_begin = now - plan.escaped_at_begin;
    plan.escaped_at_begin = now;
    plan.shared_at_begin = pacer_shared_bytes();
    plan.is_full = is_full;
    store_release(&plan.is_running, true);
}

void pacer_end_cycle(bool is_full, size_t marked) {
    if (is_full) {
        plan.live = marked;
        plan.escaped_during_full = load_relaxed(&escaped) - plan.escaped_at_begin;
    }
    // Where most young blocks survive, they are left to the next full cycle.
    plan.young_pays = is_full || marked <= plan.young_at_begin / 4 * 3;
    plan.young_cycles = is_full ? 0 : plan.young_cycles + 1;
    pacer_plan();
    store_release(&plan.is_running, false);
    pool_trim(plan.goal + plan.goal / 8);
}

void pacer_reset_after_fork(void) { plan.is_running = false; }

void pacer_report(Mutator *mutator) {
    if (mutator->published_bytes) fetch_add(&escaped, mutator->published_bytes);
    mutator->published_bytes = 0;
}

void pacer_note_freed(size_t bytes) {
    if (bytes) fetch_add(&freed, bytes);
}

void pacer_make_way(size_t size) {
    enum { MOST_AT_ONCE = 4 << 20 };
    pool_trim(greater(excess(plan.goal, size), excess(pool_bytes(), smaller(size, MOST_AT_ONCE))));
}

// Half of the way to the goal is free. The rest is earned by marking.
static bool is_ahead_of_marking(size_t shared) {
    if (shared >= plan.goal) return true;
    if (!plan.is_full || !load_acquire(&plan.is_running)) return false;
    double done = (double)marked_bytes() / (double)(plan.shared_at_begin + 1);
    double room = (double)excess(plan.goal, plan.shared_at_begin);
    return (double)excess(shared, plan.shared_at_begin) > room * (1 + done) / 2;
}

static void nap_away(void *unused) {
    (void)unused;
    nap();
}

// A pause lends the core to the collector. It lasts only when the heap is far beyond its goal, and
// even then has an end, since the collector may be waiting for a lock that this thread holds.
static void pause_for_collector(Mutator *me) {
    uint64_t start = system_nanoseconds();
    unsigned naps = 0;
    do while_away(nap_away, NULL);
    while (++naps < MOST_NAPS && pacer_shared_bytes() > 2 * plan.goal && may_collect(me));
    stall_add_wait(me, system_nanoseconds() - start);
}

void pacer_pace(Mutator *me) {
    pacer_report(me);
    if (!may_collect(me)) return;
    if (!load_acquire(&plan.is_running) && pacer_due() != AUTUMN_GC_LOCAL) collect_soon();
    size_t shared = pacer_shared_bytes();
    if (!is_ahead_of_marking(shared)) return;
    if (me->view.is_marking && mark_assist(&me->marker, ASSIST_NANOSECONDS)) return;
    if (!sweep_some() && shared >= plan.goal) pause_for_collector(me);
}
