#include "collector/sweep.h"

#include "collector/pacer.h"
#include "collector/pool.h"

enum { UNITS_AT_ONCE = 8 };

// The units from `next` to `end` have not been taken. Sweepers count themselves in beforehand.
static uintptr_t next, end;
static unsigned sweepers;
static bool sweeps_old;

// It goes backward. A vector store would also cover bytes that the span's owner may be changing.
static size_t sweep_small(const Unit *unit, uintptr_t start) {
    const Survivors kept = survivors;
    uint8_t *states = state_of(start), local = STATE_NONE;
    size_t granules = 0;
    for (size_t i = MOST_BLOCKS_IN_SPAN; i;) {
        i -= STATES_AT_ONCE;
        States plain = states_load(states + i) & (uint8_t)~STATE_DYING;
        unsigned white =
            bits_of((plain >= STATE_YOUNG) & (plain != kept.young) & (plain != kept.old));
        if (!white) continue;
        // The unit is sure to keep its shape only while it has a white block.
        if (!local && !unit->size_class) return 0;
        if (!local) local = local_state(unit->kind);
        if (white == UINT16_MAX) {
            // The halves of one wide store may become visible in either order.
            uint64_t *halves = (uint64_t *)(states + i), all_local = local * (UINT64_MAX / 0xFF);
            store_release(&halves[1], all_local);
            store_release(&halves[0], all_local);
            granules += STATES_AT_ONCE;
            continue;
        }
        for (white = __builtin_bitreverse16(white); white; white &= white - 1, granules++) {
            store_release(&states[i + STATES_AT_ONCE - 1 - __builtin_ctz(white)], local);
            PROBE("collector: has swept a granule");
        }
    }
    return granules * HEAP_GRANULE;
}

static void clear_young_flag(uintptr_t start) {
    uint8_t flag = load_relaxed(young_flag_of(start));
    if (is_white(flag)) compare_and_swap(young_flag_of(start), &flag, 0);
}

// The first unit from `start` on that may have white blocks, or else `limit`.
static uintptr_t next_to_sweep(uintptr_t start, uintptr_t limit) {
    if (!sweeps_old && start < limit) start = units_next_flagged(young_flag_of, start);
    return start && start < limit ? start : limit;
}

bool sweep_some(void) {
    if (load_relaxed(&next) >= load_relaxed(&end)) return false;
    fetch_add(&sweepers, 1);
    uintptr_t from = load_acquire(&next), start, limit;
    do {
        limit = load_acquire(&end);
        start = next_to_sweep(from, limit);
        if (limit - start > UNITS_AT_ONCE * UNIT_SIZE) limit = start + UNITS_AT_ONCE * UNIT_SIZE;
    } while (from < limit && !compare_and_swap(&next, &from, limit));
    size_t freed = 0;
    for (; start < limit; start += UNIT_SIZE) {
        Unit *unit = unit_of(start);
        // Acquire order: a white state that is read next is not that of a large block before.
        if (!load_acquire(&unit->size_class) || !load_relaxed(&unit->extent)) continue;
        if (!sweeps_old && !load_relaxed(young_flag_of(start))) continue;
        size_t bytes = sweep_small(unit, start);
        if (bytes) pool_reconsider(unit);
        freed += bytes;
    }
    pacer_note_freed(freed);
    fetch_sub(&sweepers, 1);
    return true;
}

// Giving a large block back is too slow for a program thread.
static void sweep_large(uintptr_t limit) {
    for (uintptr_t start = window.start; (start = next_to_sweep(start, limit)) < limit;
         start += UNIT_SIZE) {
        Unit *unit = unit_of(start);
        // Likewise, the state must not be that of a small block before.
        if (load_acquire(&unit->use) != UNIT_LARGE || !is_white(load_acquire(state_of(start))))
            continue;
        pacer_note_freed(unit->stride);
        pool_free_large(unit);
    }
}

void sweep_all(bool is_full) {
    uintptr_t limit = window_end();
    sweeps_old = is_full;
    store_release(&next, window.start);
    store_release(&end, limit);
    sweep_large(limit);
    while (sweep_some()) continue;
    // A sweeper that comes later sees the end, or else is seen here.
    (void)exchange(&end, 0);
    for (unsigned attempt = 0; fetch_add(&sweepers, 0); attempt++) back_off(attempt);
    for (uintptr_t start = window.start; (start = units_next_flagged(young_flag_of, start));
         start += UNIT_SIZE)
        clear_young_flag(start);
}

void sweep_reset_after_fork(void) { end = sweepers = 0; }
