// Counting on an object that is known to have a header. Nothing here sends a message.
#pragma once

#include "objects/bias.h"

FAST_PATH bool counts_directly(id object) { return class_is(object->isa, CLASS_DIRECT_COUNTS); }

// A block on the stack is not counted either, but retaining it may copy it.
FAST_PATH bool ignores_retains(uint64_t class_flags) {
    return (class_flags & (CLASS_UNCOUNTED | CLASS_BLOCK)) == CLASS_UNCOUNTED;
}

// While busy. Fails if the object is not actively biased to this thread, or its local count is
// full.
FAST_PATH bool count_retain_biased(const Local *me, id object) {
    uint32_t local = load_relaxed(&header_of(object)->local);
    if (UNLIKELY(biased_count(me, local) >= LOCAL_COUNT_MASK)) return false;
    PROBE("count: owner has loaded");
    store_relaxed(&header_of(object)->local, local + 1);
    return true;
}

// Any thread, also inside a guard. Returns the object.
id count_retain_shared(id object);
id count_retain_slow(id object);

FAST_PATH bool count_try_retain_fast(id object) {
    Local *me = this_local;
    busy_begin(me, object);
    bool done = count_retain_biased(me, object);
    busy_end(me);
    return done;
}

FAST_PATH id count_retain(id object) {
    return LIKELY(count_try_retain_fast(object)) ? object : count_retain_slow(object);
}

// The shared half of an object whose last release may be a plain store: zero, until
// count_allow_unannounced_retains makes it a value that no header has. Read while busy.
INTERNAL uint32_t unreachable_shared;

typedef enum { STILL_HELD, WAS_LAST, NEEDS_SLOW_PATH } Release;

// While busy. Fails unless the object is actively biased to this thread, and has a local count.
FAST_PATH bool count_release_biased(const Local *me, id object) {
    uint32_t local = load_relaxed(&header_of(object)->local);
    if (UNLIKELY(biased_count(me, local) - 1 >= LOCAL_COUNT_MASK)) return false;
    PROBE("count: owner has loaded");
    // Release order: a thread that then finds the count at zero frees the object.
    store_release(&header_of(object)->local, local - 1);
    return true;
}

// These take any object in memory, and fail unless it is this thread's own and outlives the call.
FAST_PATH bool try_retain_own(id object) {
    return LIKELY(counts_directly(object)) && count_try_retain_fast(object);
}

FAST_PATH bool try_release_own(id object) {
    if (UNLIKELY(!counts_directly(object))) return false;
    Local *me = this_local;
    busy_begin(me, object);
    bool is_done = count_release_biased(me, object);
    busy_end(me);
    return is_done;
}

FAST_PATH Release count_release_fast(id object) {
    Local *me = this_local;
    Header *header = header_of(object);
    Release result = NEEDS_SLOW_PATH;
    busy_begin(me, object);
    if (count_release_biased(me, object)) {
        result = STILL_HELD;
    } else if (biased_count(me, load_relaxed(&header->local)) == 0 &&
               load_acquire(&header->shared) == load_relaxed(&unreachable_shared)) {
        header_set(object, 0, SHARED_DEALLOCATING);
        result = WAS_LAST;
    }
    busy_end(me);
    return result;
}

// Fails if the shared count is zero, or changes meanwhile.
FAST_PATH bool count_release_shared(id object, uint32_t seen) {
    return seen >= SHARED_ONE &&
           compare_and_swap(&header_of(object)->shared, &seen, seen - SHARED_ONE);
}

// A thread whose bias is suspended must take the slow path, which is where it resumes.
FAST_PATH bool try_release_foreign(id object) {
    return bias_is_active(this_local) &&
           count_release_shared(object, load_relaxed(&header_of(object)->shared));
}

bool count_release_slow(id object);

// True for the last release. The object is then deallocating, and weak references to it are nil.
FAST_PATH bool count_release(id object) {
    Release result = count_release_fast(object);
    return result == NEEDS_SLOW_PATH ? count_release_slow(object) : result == WAS_LAST;
}

// After this, count_retain_unless_dying is safe on objects without weak references too. Every last
// release in the process then costs a compare-and-swap.
void count_allow_unannounced_retains(void);
// For a thread that holds no reference, but keeps the memory from being freed.
bool count_retain_unless_dying(id object);
// Zero once the object is deallocating.
size_t count_get(id object);

INTERNAL Lock spill_lock;
