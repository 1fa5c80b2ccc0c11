#include "collector/cycle.h"

#include "collector/api.h"
#include "collector/barrier.h"
#include "collector/checking.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/ephemerons.h"
#include "collector/finalizers.h"
#include "collector/handshake.h"
#include "collector/links.h"
#include "collector/local.h"
#include "collector/mortals.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "collector/roots.h"
#include "collector/settings.h"
#include "collector/statistics.h"
#include "collector/sweep.h"
#include "collector/verify.h"
#include "collector/weak_epoch.h"
#include "collector/worker.h"
#include "os/signals.h"
#include "os/system.h"

#include <limits.h>

unsigned disable_count;
bool cycle_is_under_way;

// Threads run cycles in the order of their tickets, so one that collects in a loop starves no
// other.
static uint32_t next_ticket, current_ticket;
static bool must_be_full;
static Worker collector;
static unsigned requests; // A bit for each kind.

static void hand_over(Mutator *mutator) { mark_hand_over(&mutator->marker); }

static void scan_thread(Mutator *mutator) {
    local_collect(mutator);
    hand_over(mutator);
}

static void mark_root_range(void *marker, const void *start, size_t size) {
    mark_range(marker, start, size);
}

// What foreign code may write to.
static void mark_unbarriered(Marker *marker) {
    roots_visit(mark_root_range, marker);
    records_mark_exposed(marker);
}

// A slot whose block has since been freed can still be read.
static void mark_remembered(Marker *marker, bool is_full) {
    Packets packets = remembered_take();
    for (Packet *packet; (packet = packets_pop(&packets)); packet_free(packet)) {
        if (is_full) continue;
        uintptr_t *words = packet->words;
        for (size_t i = 0; i < packet->count; i++)
            words[i] = load_scanned((const uintptr_t *)(words[i] & -sizeof *words));
        mark_range(marker, words, packet->count * sizeof *words);
    }
}

static void begin(Marker *marker, bool is_full) {
    survivors.young = state_after(survivors.young);
    if (is_full) store_relaxed(&survivors.old, state_after(survivors.old));
    pacer_begin_cycle(is_full);
    records_begin_cycle();
    remembered_advance();
    marking_begin();
    handshake((View){survivors.old, true}, hand_over);
    marking_open();
    handshake((View){survivors.young, true}, hand_over);
    PROBE("collector: has begun");
    mark_unbarriered(marker);
    records_mark_roots(marker, is_full);
    mortals_visit_due(mark_root_range, marker);
    ephemerons_mark_overlooked(marker);
    mark_remembered(marker, is_full);
}

static bool round_is_quiet(Marker *marker) {
    marking_finish(marker);
    PROBE("collector: before a round");
    marking_expect_quiet();
    handshake((View){survivors.young, true}, scan_thread);
    if (!marking_was_quiet()) return !SAFEGUARD("rounds until quiet");
    if (SAFEGUARD("scan the roots again")) mark_unbarriered(marker);
    return !marker->marked_bytes;
}

static bool stays_quiet(void) {
    handshake((View){survivors.young, true}, scan_thread);
    return marking_was_quiet() || !SAFEGUARD("rounds until quiet");
}

// Returns the number of attempts.
static unsigned mark_until_closed(Marker *marker, bool is_full) {
    for (unsigned attempts = 1;; attempts++) {
        if (!round_is_quiet(marker) || (links_exist() && !stays_quiet())) continue;
        PROBE("collector: before clearing links");
        links_clear_white(is_full);
        if (SAFEGUARD("a round after clearing links") && SAFEGUARD("rounds until quiet"))
            stays_quiet();
        if (marking_close()) return attempts;
    }
}

static void run_cycle(autumn_gc_collection kind) {
    bool is_full = kind != AUTUMN_GC_YOUNG || must_be_full || !settings.is_generational;
    uint64_t start = system_nanoseconds();
    size_t shared_before = pacer_shared_bytes();
    must_be_full = false;
    store_relaxed(&cycle_is_under_way, true);
    Marker marker;
    marker_open(&marker);
    begin(&marker, is_full);
    unsigned attempts = mark_until_closed(&marker, is_full);
    PROBE("collector: has closed");
    marking_finish(&marker);
    checking_note_garbage();
    size_t live = marked_bytes();
    if (settings.verifies) verify_shared_garbage(&marker);
    ephemerons_forget_waiting(); // A key that is kept for a finalizer has lost its values.
    Condemned condemned = records_condemn(is_full);
    finalizers_select(&marker, condemned.finalizable);
    mortals_select(&marker, is_full);
    records_end_cycle(condemned);
    links_end_cycle(is_full);
    marker_close(&marker);
    PROBE("collector: before the end");
    handshake((View){survivors.young, false}, hand_over);
    if (settings.scribbles) scribble_shared_garbage();
    sweep_all(is_full);
    pacer_end_cycle(is_full, live);
    store_relaxed(&totals.allocated_before_last_cycle, load_relaxed(&totals.allocated_bytes));
    fetch_add(&totals.marked_bytes, marked_bytes());
    fetch_add(&totals.collections[is_full ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG], 1);
    store_relaxed(&cycle_is_under_way, false);
    if (UNLIKELY(collector_observer.did_collect))
        collector_observer.did_collect(is_full ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG, start,
                                       shared_before, live);
    mortals_start_finalizing();
    if (settings.logs)
        inform("%s collection: %zu KiB shared before, %zu marked, %zu after, %zu in the heap; "
               "%u tries to close, %.2f ms",
               is_full ? "full" : "young", shared_before >> 10, live >> 10,
               pacer_shared_bytes() >> 10, pool_bytes() >> 10, attempts,
               (double)(system_nanoseconds() - start) / 1e6);
}

typedef struct {
    void (*action)(void *), *context;
} Errand;

// A signal handler would wait for locks that this thread holds.
static void run_errand(void *context) {
    const Errand *errand = context;
    BLOCK_SIGNALS_FOR_SCOPE;
    uint32_t ticket = fetch_add(&next_ticket, 1);
    for (uint32_t current; (current = load_acquire(&current_ticket)) != ticket;)
        futex_wait(&current_ticket, current, 0);
    errand->action(errand->context);
    fetch_add(&current_ticket, 1);
    futex_wake(&current_ticket, INT_MAX);
}

void between_cycles(void (*action)(void *), void *context) {
    KEEP_ERRNO;
    while_away(run_errand, &(Errand){action, context});
}

static void run_if_enabled(void *kind) {
    if (!load_relaxed(&disable_count)) run_cycle((uintptr_t)kind);
}

// The step before may have left addresses of garbage where the next frames have gaps.
void collect_now(autumn_gc_collection kind) {
    clear_own_frames();
    between_cycles(run_if_enabled, (void *)kind);
}

static void run_if_due(void *unused) {
    (void)unused;
    autumn_gc_collection kind = pacer_due();
    if (kind != AUTUMN_GC_LOCAL) run_if_enabled((void *)kind);
}

// Only a program thread can wait for finalizers between the rounds.
static void collect_exhaustively(bool waits) {
    size_t before = SIZE_MAX, idle = 0;
    // What a finalizer held dies one round later, so one round that frees nothing is not the end.
    for (size_t round = 1; idle < 2; round++) {
        collect_now(AUTUMN_GC_FULL);
        if (waits) mortals_wait(), offer_finalizers();
        size_t now = pacer_shared_bytes();
        idle = now < before ? 0 : idle + 1;
        before = now;
        if (round == settings.exhaustive_rounds) break;
    }
}

void collect_what_was_asked(void) {
    unsigned wanted = exchange(&requests, 0);
    if (wanted & 1 << AUTUMN_GC_EXHAUSTIVE)
        collect_exhaustively(false);
    else if (wanted)
        collect_now(wanted & 1 << AUTUMN_GC_FULL ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG);
    between_cycles(run_if_due, NULL);
}

bool collect_if_possible(autumn_gc_collection kind) {
    if (kind != AUTUMN_GC_LOCAL) fetch_or(&requests, 1U << kind);
    return worker_wake(&collector, collect_what_was_asked, "autumn collect");
}

void collect_later(autumn_gc_collection kind) {
    if (!collect_if_possible(kind)) collect_what_was_asked();
}

void collect_and_finalize(autumn_gc_collection kind) {
    if (!may_collect(this_mutator)) return;
    with_stack_bounds(local_collect_own);
    if (kind == AUTUMN_GC_LOCAL) return;
    if (kind == AUTUMN_GC_EXHAUSTIVE) return collect_exhaustively(true);
    collect_now(kind);
    mortals_wait();
}

// Finalizers get a moment, but no more: one may need a lock that this thread holds.
void collect_for_room(Mutator *me) {
    enum { FINALIZER_MILLISECONDS = 10 };
    uint64_t start = system_nanoseconds();
    collect_now(AUTUMN_GC_FULL);
    if (mortals_are_being_finalized()) futex_wait(&(uint32_t){0}, 0, FINALIZER_MILLISECONDS);
    stall_add_wait(me, system_nanoseconds() - start);
}

void cycle_reset_after_fork(void) {
    next_ticket = current_ticket = 0;
    collector = (Worker){0};
    must_be_full = true;
    cycle_is_under_way = false;
    weak_epoch_advance(); // References that the close had cleared can be loaded again.
    if (SAFEGUARD("forget waiters after fork")) ephemerons_forget_waiting();
    marking_reset_after_fork();
    sweep_reset_after_fork();
    pacer_reset_after_fork();
    handshake_reset_after_fork((View){survivors.young, false});
}
