// What the collector keeps for each thread that has run collected code. The fields belong to the
// thread while it runs, and to whoever has seized it.
#pragma once

#include "collector/mark.h"

#include <sys/types.h>

typedef enum { PLACE_RUNNING, PLACE_AWAY, PLACE_SEIZED, PLACE_UNKNOWN } Place;

// A thread's view of the cycle.
typedef struct {
    uint8_t published_state;
    bool is_marking;
} View;

typedef struct {
    char *bottom, *top;
} Stack;

static inline bool stack_holds(Stack stack, const void *address) {
    return (const char *)address >= stack.bottom && (const char *)address < stack.top;
}

// The last few words of some kind, which are roots.
typedef struct {
    uintptr_t words[32];
    unsigned count;
} Kept;

static inline void keep(Kept *kept, uintptr_t word) {
    kept->words[kept->count++ % COUNT_OF(kept->words)] = word;
}

// Where to look for the next run of a size.
typedef struct {
    const Unit *unit;
    size_t left; // Blocks, up to the end of the span.
} RunSearch;

typedef struct Mutator {
    View view;
    bool is_in_handler; // A signal has interrupted collected code, perhaps between two safe points.
    bool is_finalizing, is_exiting;
    bool
        is_publishing_own; // A finalizer's garbage is not resurrected by the collector's own doing.
    Packet *remembered;
    Marker marker;
    size_t published_bytes; // Not yet reported to the pacer.
    struct {
        uintptr_t *base, *limit;
    } unpublished; // Room for the blocks that a publication has yet to scan.

    // Since the last local collection.
    Span *spans;
    size_t span_count, allocated_bytes;
    Runs runs;
    RunSearch searches[KIND_COUNT][SIZE_CLASS_COUNT];
    size_t allocations; // Counted only for AUTUMN_GC_EVERY.

    Stack whole_stack, signal_stack;
    // The parts in use when the thread last left collected code: of its own stack, and of another
    // if it was on one. `elsewhere.top` is also valid while it runs.
    Stack home, elsewhere;
    const char *deepest_scan;
    struct Exposure *exposures; // The innermost.
    Kept torn;                  // Pointers that were overwritten in part.
    Kept results;               // Given to foreign code.
    unsigned torn_age;

    uint64_t stall_start, stall_waited;
    unsigned stall_depth;

    // Under the threads lock. The status is NULL in a record that waits for another thread.
    ThreadStatus *status;
    struct Mutator *next, *next_spare;
    pid_t thread_id;
} Mutator;

INTERNAL _Thread_local Mutator *this_mutator;
// The handler's frame, while an unknown thread handles a signal and so must not call malloc.
INTERNAL _Thread_local char *first_signal_frame;
INTERNAL Lock threads_lock;
// Records are only ever added, at the front.
INTERNAL Mutator *all_mutators;

void mutators_start(void);
// The whole stack of the calling thread, which need not be known.
Stack own_stack(void);
// The calling thread is unknown. It becomes a running one.
Mutator *mutator_register(void);
// The calling thread is running, and holds nothing. It becomes unknown.
void mutator_unregister(Mutator *me);
// The first thread may have raised its limit. Returns whether its stack now holds the address.
bool mutator_stack_has_grown(Mutator *me, const void *address);
size_t mutator_count(void);
void mutators_reset_after_fork(void);

// Under the threads lock, which keeps the thread from ending until it is seized.
static inline bool mutator_try_to_seize(Mutator *mutator) {
    return compare_and_swap(&mutator->status->place, &(uint8_t){PLACE_AWAY}, PLACE_SEIZED);
}

static inline void mutator_release(Mutator *mutator) {
    store_release(&mutator->status->place, PLACE_AWAY);
}

typedef void RangeVisitor(void *context, const void *start, size_t size);
// The thread's stack bounds must be current.
void mutator_visit_roots(Mutator *mutator, RangeVisitor *visit, void *context);
