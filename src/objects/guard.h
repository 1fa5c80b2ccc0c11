// Short exclusive access to what the runtime keeps for one object: its atomic properties,
// associations and weak cell. The owner has it through its bias; any other thread revokes the bias
// and takes a lock. Inside a guard, send no message and release nothing.
#pragma once

#include "objects/arc.h"
#include "objects/side.h"

typedef struct {
    Local *me;
    Lock *lock; // NULL if the bias is what excludes others.
} Guard;

// If this succeeds, the thread is busy and the object is actively biased to it.
FAST_PATH bool guard_enter_biased(Local *me, id object) {
    if (UNLIKELY(is_tagged(object) || !counts_directly(object))) return false;
    busy_begin(me, ANY_OBJECT);
    if (LIKELY(biased_count(me, load_relaxed(&header_of(object)->local)) <= LOCAL_COUNT_MASK))
        return true;
    busy_end(me);
    return false;
}

// The same, for an object in the heap that has a side record. Gives that, or NULL.
FAST_PATH Side *side_enter_biased(Local *me, id object) {
    const Span *span = is_tagged(object) ? NULL : mapped_span_at(object);
    Side *side = LIKELY(span) ? heap_side_word(span, object) : NULL;
    return LIKELY(side && guard_enter_biased(me, object)) ? side : NULL;
}

// Afterwards no other thread can enter through its bias.
void guard_exclude_owner(id object);
Guard guard_enter_slow(id object);

FAST_PATH Guard guard_enter(id object) {
    Local *me = this_local;
    return guard_enter_biased(me, object) ? (Guard){me, NULL} : guard_enter_slow(object);
}

FAST_PATH void guard_leave(Guard guard) {
    if (guard.lock)
        unlock(guard.lock);
    else
        busy_end(guard.me);
}

// Inside a guard that was entered through the bias.
FAST_PATH bool guard_try_retain(const Local *me, id value) {
    return !is_in_memory(value) || LIKELY(counts_directly(value) && count_retain_biased(me, value));
}

// Leaves such a guard in any case, and says whether it retained `value` first.
FAST_PATH bool guard_try_leave_retaining(Local *me, id value) {
    PROBE("guard: has read the value");
    bool is_retained = guard_try_retain(me, value);
    busy_end(me);
    return is_retained;
}

id guard_leave_retaining_slow(Guard guard, id value);

// Leaves the guard with a new reference to `value`, which something inside the guard holds.
FAST_PATH id guard_leave_retaining(Guard guard, id value) {
    PROBE("guard: has read the value");
    if (guard.lock ? is_in_memory(value) : !guard_try_retain(guard.me, value))
        return guard_leave_retaining_slow(guard, value);
    guard_leave(guard);
    return value;
}

INTERNAL uint32_t open_leases;
void release_unless_leased(id value);

// Releases a value that was taken out of a guarded place. A reader may still be about to retain it.
FAST_PATH void release_displaced(id value) {
    if (UNLIKELY(load_acquire(&open_leases))) return release_unless_leased(value);
    release(value);
}

void guards_before_fork(void);
void guards_after_fork(bool in_child);
