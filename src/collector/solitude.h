// While only one thread runs collected code, nobody else can look at its stack or into its local
// unscanned blocks, so stores there need not publish. Solitude begins at a local collection. It
// ends, with all that the stack reaches being published, before unknown foreign code or a second
// thread goes on.
#pragma once

#include "collector/mutator.h"

// Set under the threads lock. Cleared by that thread, or for it.
INTERNAL Mutator *solitary_mutator;

// By a running thread, if it is the only one.
void solitude_begin(Mutator *me);
// The thread's stack bounds must be current.
void solitude_end(Mutator *mutator);
// By any other running thread, before it touches collected memory.
void solitude_break(void);

FAST_PATH bool is_private_slot(const Mutator *me, const void *slot) {
    if (me != load_relaxed(&solitary_mutator)) return false;
    return is_in_window((uintptr_t)slot) ? load_state((uintptr_t)slot) == STATE_LOCAL_UNSCANNED
                                         : stack_holds(me->whole_stack, slot);
}
