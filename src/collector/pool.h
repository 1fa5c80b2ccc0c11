// The spans that the collector holds. They come from the heap's pages, and stay out of its address
// map, so nothing takes a collected block for a counted one.
#pragma once

#include "collector/units.h"
#include "os/lock.h"

INTERNAL Lock pool_lock;

// These give NULL or zero if the system, or the heap's limit, allows no more.
Span *pool_take_spare(struct Mutator *owner, Kind kind, unsigned size_class, bool takes_crumbs);
Span *pool_take_new(struct Mutator *owner, Kind kind, unsigned size_class);
// It has no state yet.
uintptr_t pool_take_large(size_t size, Kind kind, bool *is_zeroed);

// A list of spans whose local blocks are all free.
void pool_give_back(Span *spans);
// After blocks of a small span were freed.
void pool_reconsider(Unit *unit);
void pool_free_large(Unit *unit);

// Returns empty spans to the heap until the collector holds no more than `bytes`.
void pool_trim(size_t bytes);
size_t pool_bytes(void);

// In the child of a fork, for the spans of the threads that are gone.
void pool_disown_others(const struct Mutator *survivor);
