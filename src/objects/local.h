// What each thread keeps for itself. A record outlives its thread: it is parked, and the next new
// thread takes it over, together with the objects that are biased to it.
#pragma once

#include "objects/header.h"

#define ANY_OBJECT ((id)1)

// A call, by its return address and by its place on the stack.
typedef struct {
    const void *address, *frame;
} ReturnSite;

typedef struct Local {
    // `identity` while the bias is active, and NO_TOKEN while it is suspended. Under `bias_lock`.
    _Alignas(CACHE_LINE) uint32_t token;
    uint32_t identity;    // NO_TOKEN if the thread cannot have a bias.
    uint32_t birth_token; // For new objects: `identity`, or zero if the thread cannot have a bias.

    // The object on which the thread is acting by its token, or ANY_OBJECT, or nil.
    id busy;

    id *pool_top, *pool_limit, *pool_base;
    ReturnSite return_site; // Where the newest pool entry was returned to, if it may be claimed.
    uint16_t pool_serial;
    uint16_t number;

    uint32_t slow_operations; // Since the bias was suspended.
    uint32_t unbiased_births;
    uint32_t spare_cell_count;
    struct WeakCell *spare_cells;

    Lock bias_lock;
    uint32_t whole_number; // `number` is its low half.
    bool is_parked;
    struct Local *next, *next_parked;
} Local;

// Never null. A thread without a record points at a shared one that makes every fast path fail.
INLINED(_Thread_local Local *, this_local);
INTERNAL Local no_local;

INTERNAL Local *all_locals; // Records are only ever added, at the front.

Local *local_attach(void);

static inline Local *local_get(void) {
    return LIKELY(this_local != &no_local) ? this_local : local_attach();
}

// NULL if no thread ever had the token.
Local *local_with_token(uint32_t token);

// Afterwards, every thread that is busy has seen this thread's earlier stores.
void locals_synchronise(void);

// Suspends every other thread's bias, and keeps it so until the fork is over.
void locals_before_fork(void);
void locals_after_fork(bool in_child);
