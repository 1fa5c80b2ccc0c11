// Passing between collected code, which polls, and foreign code, for which the collector answers.
#pragma once

#include "collector/exposure.h"
#include "os/cpu.h"

struct Crossing {
    union {
        struct { // On leaving.
            SavedRegisters registers;
            Exposure *exposures, *outer_exposures;
        };
        struct { // On arriving.
            Stack outer_home, outer_elsewhere;
        };
    };
    char *stack_top; // NULL on the thread's own stack.
    unsigned results_before;
    bool is_in_handler;
};
_Static_assert(sizeof(Crossing) <= CROSSING_WORDS * sizeof(uintptr_t), "");

// Makes a registered thread a running one, whatever it was. It does not poll.
void crossing_come_back(Mutator *me);

// What autumn_gc_resume restores.
void crossing_note_place(Crossing *crossing);

// These two are for a running thread. The first makes its stack bounds current and calls `action`.
void with_stack_bounds(void (*action)(Mutator *));
// Calls `action` as foreign code. What it needs must be held by the caller's frame.
void while_away(void (*action)(void *), void *context);

// Around the body of a function of the library that uses collected memory, and that foreign code
// may call. It polls first. `result` is given to the caller. In a counted process the body may have
// no mutator.
typedef struct {
    bool has_arrived;
    const void *result;
    Crossing crossing;
} Visit;

FAST_PATH void visit_begin(Visit *visit) {
    visit->result = NULL;
    visit->has_arrived = thread_needs_attention() && autumn_gc_answer_at_entry();
    if (UNLIKELY(visit->has_arrived)) autumn_gc_arrive(&visit->crossing);
}

FAST_PATH void visit_end(Visit *visit) {
    if (UNLIKELY(visit->has_arrived))
        autumn_gc_depart(&visit->crossing, (uintptr_t)visit->result, 0);
}

#define VISIT_FOR_SCOPE                                                                            \
    AT_SCOPE_END(visit_end) Visit visit;                                                           \
    visit_begin(&visit)
#define VISIT_RESULT(pointer) ((void *)(visit.result = (pointer)))
