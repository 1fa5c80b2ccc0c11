// The slow side of the barrier: publishing, shading and remembering. `me` is running or seized.
#pragma once

#include "collector/mutator.h"

// For a word that goes where the collector will scan it as a root, or not at all.
void barrier_escape(Mutator *me, uintptr_t word);
void barrier_escape_range(void *me, const void *start, size_t size);
void barrier_escape_roots(Mutator *me);
// Reports it if a finalizer is about to make a dying block reachable from `slot`, which may be
// NULL.
void barrier_check_resurrection(const Mutator *me, const void *slot, uintptr_t word);

// Gives a block's first byte the thread's published state.
FAST_PATH void barrier_share_block(Mutator *me, uintptr_t block, uint8_t state) {
    store_release(state_of(block), state);
    if (UNLIKELY(!is_young(state)))
        mark_queue(&me->marker, block); // Some threads may store into it without shading.
    else if (UNLIKELY(load_relaxed(young_flag_of(block)) != state))
        store_relaxed(young_flag_of(block), state);
}

// A store by the library itself.
FAST_PATH void barrier_store(void *slot, const void *pointer) {
    barrier_before_store(slot, (uintptr_t)pointer);
    store_release((const void **)slot, pointer);
}

void remembered_hand_over(Mutator *me);
// The slots that threads handed over while they were not marking.
Packets remembered_take(void);
// Between cycles. What threads handed over while they marked is for the next one.
void remembered_advance(void);
