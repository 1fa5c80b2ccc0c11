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
    // A thread may fill a large block between two polls, and a cycle waits for several of those.
    BLOCKS_IN_HEADROOM = 12,
    MOST_FOR_BLOCKS = 12 << 20,
    MOST_EXTRA = 8 << 20, // Small heaps get more than their share.
    LEAST_YOUNG = 1 << 20,
    MOST_YOUNG = 32 << 20,
    ASSIST_NANOSECONDS = 150 * 1000,
    FEW_NAPS = 3,
};

static _Alignas(CACHE_LINE) size_t escaped, freed;

// Written by the thread that runs the cycle, and by pacer_plan. A stale value only shifts a cycle.
static _Alignas(CACHE_LINE) struct {
    _Atomic size_t live, goal;
    _Atomic size_t full_trigger;  // In shared bytes.
    _Atomic size_t young_trigger; // In bytes escaped since a cycle began.
    _Atomic size_t escaped_at_begin, shared_at_begin, young_at_begin;
    _Atomic size_t old;               // What the last cycle left of the blocks that it looked at.
    _Atomic size_t escaped_during[2]; // The last young cycle, and the last full one.
    _Atomic size_t largest_block; // Since the last cycle ended. Pausing would not undo such a jump.
    _Atomic size_t earlier_block; // The largest before that.
    _Atomic size_t young_cycles;  // Since the last full one.
    // Where most young blocks survive, some full cycles pass before young ones are tried again.
    _Atomic unsigned full_only, futile_tries;
    _Atomic bool is_full;
    bool is_running;
} plan;

static size_t excess(size_t value, size_t over) { return value > over ? value - over : 0; }

size_t pacer_shared_bytes(void) { return excess(load_relaxed(&escaped), load_relaxed(&freed)); }

// The states take a sixteenth more, and the program has other memory too.
size_t pacer_heap_limit(void) {
    size_t others = smaller(settings.memory_limit / 4, 16 << 20);
    return smaller(settings.heap_limit, (settings.memory_limit - others) / 8 * 7);
}

size_t pacer_ample_bytes(void) { return plan.goal + plan.goal / 8; }

static size_t room_for_blocks(void) {
    return smaller(BLOCKS_IN_HEADROOM * plan.earlier_block, MOST_FOR_BLOCKS);
}

static size_t headroom_above(size_t live) {
    size_t share = live / 100 * settings.growth_percent;
    size_t wanted = greater(share + smaller(share / 2, MOST_EXTRA), LEAST_HEADROOM);
    wanted = greater(wanted, room_for_blocks());
    wanted = greater(wanted, greater(excess(settings.least_goal, live), 2 * settings.threshold));
    return smaller(wanted, greater(excess(pacer_heap_limit() / 8 * 7, live), LEAST_YOUNG));
}

// How far ahead of the goal a cycle must start, to judge by the last of its kind.
static size_t lead(bool is_full, size_t room) {
    return smaller(greater(plan.escaped_during[is_full] / 4 * 5, room / 8), room / 2);
}

void pacer_plan(void) {
    size_t headroom = headroom_above(plan.live);
    plan.goal = plan.live + headroom;
    size_t room = excess(plan.goal, plan.old);
    bool young_is_next = settings.is_generational && !plan.full_only && room >= headroom / 2;
    plan.full_trigger = young_is_next ? 2 * plan.goal : plan.goal - lead(true, headroom);
    plan.young_trigger = settings.threshold ? settings.threshold
                         : young_is_next    ? smaller(room - lead(false, room), MOST_YOUNG)
                                            : SIZE_MAX;
}

autumn_gc_collection pacer_next_by_ratio(void) {
    enum { DEFAULT_RATIO = 10 };
    size_t ratio = settings.ratio ? settings.ratio : DEFAULT_RATIO;
    return plan.young_cycles >= ratio ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG;
}

autumn_gc_collection pacer_due(void) {
    if (pacer_shared_bytes() >= plan.full_trigger) return AUTUMN_GC_FULL;
    if (load_relaxed(&escaped) - plan.escaped_at_begin < plan.young_trigger) return AUTUMN_GC_LOCAL;
    return settings.ratio ? pacer_next_by_ratio() : AUTUMN_GC_YOUNG;
}

void pacer_begin_cycle(bool is_full) {
    size_t now = load_relaxed(&escaped);
    plan.young_at_begin = now - plan.escaped_at_begin;
    plan.escaped_at_begin = now;
    plan.shared_at_begin = pacer_shared_bytes();
    plan.is_full = is_full;
    store_release(&plan.is_running, true);
}

static void judge_young_cycle(size_t marked) {
    enum { MOST_DOUBLINGS = 3 };
    bool was_futile = plan.young_at_begin >= LEAST_YOUNG && marked > plan.young_at_begin / 4 * 3;
    plan.full_only = was_futile ? 1U << smaller(plan.futile_tries, MOST_DOUBLINGS) : 0;
    plan.futile_tries = was_futile ? plan.futile_tries + 1 : 0;
}

void pacer_end_cycle(bool is_full, size_t marked) {
    plan.escaped_during[is_full] = load_relaxed(&escaped) - plan.escaped_at_begin;
    plan.old = excess(pacer_shared_bytes(), plan.escaped_during[is_full]);
    if (is_full) {
        plan.live = marked;
        plan.full_only -= plan.full_only > 0;
    } else {
        judge_young_cycle(marked);
    }
    plan.earlier_block = plan.largest_block;
    plan.largest_block = 0;
    plan.young_cycles = is_full ? 0 : plan.young_cycles + 1;
    pacer_plan();
    store_release(&plan.is_running, false);
    pool_trim(pacer_ample_bytes());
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
    if (size > plan.largest_block) plan.largest_block = size;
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

// The scheduler may keep the collector waiting for as long as it takes to allocate this much. Room
// that large blocks added to the goal comes out of it.
static size_t slack(void) {
    return smaller((32 << 20) - 2 * room_for_blocks(), pacer_heap_limit() / 32);
}

static size_t bytes_over_goal(void) {
    return excess(pacer_shared_bytes(), plan.goal + LEAST_YOUNG + plan.largest_block);
}

static size_t well_past(void) { return (plan.goal + slack()) / 8; }

// Zero until the heap is far beyond its goal. From there it doubles with each small step, so that
// the threads slow down to the collector's pace however little of the processor that gets.
static unsigned turns_to_hold_back(void) {
    enum { STEPS_IN_GOAL = 64, MOST_DOUBLINGS = 6 };
    size_t far = greater(well_past(), excess(slack(), plan.goal / 2)), over = bytes_over_goal();
    if (over <= far || !SAFEGUARD("hold threads back")) return 0;
    return FEW_NAPS << smaller((over - far) * STEPS_IN_GOAL / plan.goal, MOST_DOUBLINGS);
}

static unsigned naps_deserved(void) {
    size_t over = bytes_over_goal();
    return over > well_past() ? FEW_NAPS : over > plan.goal / 32;
}

// A pause lends the core to the collector.
static void pause_for_collector(Mutator *me) {
    uint64_t start = system_nanoseconds();
    while_away(nap_away, NULL);
    stall_add_wait(me, system_nanoseconds() - start);
}

// False if there is nothing to help with.
static bool help_collector(Mutator *me) {
    return (me->view.is_marking && mark_assist(&me->marker, ASSIST_NANOSECONDS)) || sweep_some();
}

static bool should_start_cycle(void) {
    return !load_acquire(&plan.is_running) && pacer_due() != AUTUMN_GC_LOCAL;
}

bool pacer_needs_attention(void) {
    return should_start_cycle() || is_ahead_of_marking(pacer_shared_bytes());
}

void pacer_pace(Mutator *me) {
    pacer_report(me);
    if (!may_collect(me)) return;
    if (should_start_cycle()) collect_later(AUTUMN_GC_LOCAL);
    if (!is_ahead_of_marking(pacer_shared_bytes())) return;
    unsigned turn = 0;
    if (!help_collector(me))
        for (; turn < naps_deserved() && may_collect(me); turn++) pause_for_collector(me);
    // This too has an end, since the collector may be waiting for a lock that this thread holds.
    for (; turn < turns_to_hold_back() && may_collect(me); turn++)
        if (!help_collector(me)) pause_for_collector(me);
}
