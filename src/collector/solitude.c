#include "collector/solitude.h"

#include "collector/barrier.h"
#include "collector/cycle.h"
#include "collector/handshake.h"
#include "collector/settings.h"
#include "collector/statistics.h"

Mutator *solitary_mutator;

void solitude_begin(Mutator *me) {
    if (mutator_count() > 1 || solitary_mutator || !settings.collects_locally) return;
    lock(&threads_lock);
    if (mutator_count() == 1) store_relaxed(&solitary_mutator, me);
    unlock(&threads_lock);
}

void solitude_end(Mutator *mutator) {
    if (mutator != load_relaxed(&solitary_mutator)) return;
    STALL_FOR_SCOPE(mutator);
    if (SAFEGUARD("end solitude")) mutator_visit_roots(mutator, barrier_escape_range, mutator);
    store_release(&solitary_mutator, NULL);
}

static void ask_to_end(void *unused) {
    (void)unused;
    if (load_acquire(&solitary_mutator)) handshake(handshake_view(), solitude_end);
}

void solitude_break(void) { between_cycles(ask_to_end, NULL); }
