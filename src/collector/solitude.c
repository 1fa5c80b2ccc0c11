#include "collector/solitude.h"

#include "collector/barrier.h"
#include "collector/crossing.h"
#include "collector/settings.h"
#include "collector/statistics.h"
#include "os/signals.h"

Mutator *solitary_mutator;

void solitude_begin(Mutator *me) {
    if (mutator_count() > 1 || solitary_mutator || me->is_exiting || !settings.collects_locally)
        return;
    lock(&threads_lock);
    if (mutator_count() == 1) store_relaxed(&solitary_mutator, me);
    unlock(&threads_lock);
}

void solitude_end(Mutator *mutator) {
    if (mutator != load_relaxed(&solitary_mutator)) return;
    STALL_FOR_SCOPE(mutator);
    if (SAFEGUARD("end solitude")) barrier_escape_roots(mutator);
    lock(&threads_lock);
    store_relaxed(&mutator->status->has_company, false);
    store_release(&solitary_mutator, NULL);
    unlock(&threads_lock);
}

// This takes no part in the cycle, which may be long, or waiting for a lock that the caller holds.
static void wait_for_the_end(void *unused) {
    (void)unused;
    BLOCK_SIGNALS_FOR_SCOPE;
    for (unsigned attempt = 0; load_acquire(&solitary_mutator); back_off(attempt++)) {
        lock(&threads_lock);
        Mutator *solitary = solitary_mutator;
        if (solitary) store_relaxed(&solitary->status->has_company, true);
        bool is_seized = solitary && mutator_try_to_seize(solitary);
        unlock(&threads_lock);
        if (!is_seized) continue;
        solitude_end(solitary);
        mutator_release(solitary);
    }
}

void solitude_break(void) { while_away(wait_for_the_end, NULL); }
