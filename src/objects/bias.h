// Bias: the thread that made an object works on it without locked instructions.
//
// The owner says that it is busy, checks its token against the header, acts, and is idle again.
// Another thread that needs what the owner keeps suspends the owner's whole bias: it takes the
// token away, fences every thread, and waits if it is busy. It then merges the one object,
// which stays unbiased. Further objects cost no fence until the owner resumes, and the owner does
// that only after enough slow operations to pay for the next fence.
#pragma once

#include "objects/local.h"

// Another thread may be waiting for a preempted one, so name the object where that is possible.
FAST_PATH void busy_begin(Local *me, id object) {
    store_release(&me->busy, object);
    // The compiler keeps the order; the suspending thread's fence makes the processor keep it too.
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

FAST_PATH void busy_end(Local *me) { store_release(&me->busy, nil); }

// While busy: the local count if the object is actively biased to this thread, and otherwise a
// number above LOCAL_COUNT_MASK.
FAST_PATH uint32_t biased_count(const Local *me, uint32_t local_half) {
    return local_half - load_relaxed(&me->token);
}

Local *bias_count_slow_operation(void);

FAST_PATH bool bias_is_active(const Local *me) { return load_relaxed(&me->token) == me->identity; }

// Every slow path starts with this, outside any guard. It gives the thread's own record.
FAST_PATH Local *bias_note_slow_path(void) {
    Local *me = this_local;
    return LIKELY(bias_is_active(me)) ? me : bias_count_slow_operation();
}

// Afterwards the object is unbiased, or biased to this thread. The caller keeps it alive.
void bias_revoke(id object);
// The same, but afterwards it is unbiased in any case.
void bias_remove(id object);
// The token for a new instance of a class that has the CLASS_UNBIASED flag.
uint32_t bias_token_for_shared_class(Class cls);

void bias_resume(Local *me);
// Waits while the owner is busy with the object. With ANY_OBJECT, while it is busy at all.
void bias_wait_until_idle(const Local *owner, id object);
