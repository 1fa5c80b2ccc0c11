#include "objects/bias.h"

#include "objects/weak.h"
#include "os/system.h"

enum {
    // A fence costs about as much as two thousand atomic operations.
    SLOW_OPERATIONS_BEFORE_RESUMING = 1 << 14,
    // A class whose instances cause this many fences, each soon after the last, is born unbiased
    // for a while. One more fence soon after that starts another while.
    FENCES_BEFORE_UNBIASING = 3,
    SOON_MILLISECONDS = 1000,
    UNBIASED_MILLISECONDS = 250,
    BIRTHS_BETWEEN_CLOCK_READINGS = 256,
};

// Under ThreadSanitizer it stays suspended, so that every release takes the path that tells of it.
void bias_resume(Local *me) {
    if (races_need_telling()) return;
    lock(&me->bias_lock);
    store_relaxed(&me->token, me->identity);
    unlock(&me->bias_lock);
    me->slow_operations = 0;
}

Local *bias_count_slow_operation(void) {
    Local *me = local_get();
    if (++me->slow_operations >= SLOW_OPERATIONS_BEFORE_RESUMING) bias_resume(me);
    return me;
}

void bias_wait_until_idle(const Local *owner, id object) {
    for (unsigned attempt = 0;; attempt++) {
        id busy = load_acquire(&owner->busy);
        if (!busy || (busy != object && busy != ANY_OBJECT && object != ANY_OBJECT)) return;
        back_off(attempt);
    }
}

// The figures only steer a heuristic, so threads may race on them.
static void blame(Class cls) {
    ClassState *state = class_state(cls);
    uint64_t now = system_milliseconds();
    bool is_soon = now - exchange(&state->last_revocation, now) < SOON_MILLISECONDS;
    uint32_t fences = is_soon ? load_relaxed(&state->revocations) + 1 : 1;
    store_relaxed(&state->revocations, fences);
    if (fences >= FENCES_BEFORE_UNBIASING) class_mark(cls, CLASS_UNBIASED);
}

uint32_t bias_token_for_shared_class(Class cls) {
    if (++local_get()->unbiased_births % BIRTHS_BETWEEN_CLOCK_READINGS == 0 &&
        system_milliseconds() - load_relaxed(&class_state(cls)->last_revocation) >
            UNBIASED_MILLISECONDS)
        fetch_and(&cls->flags, ~CLASS_UNBIASED);
    return 0;
}

static void merge(id object) {
    Header seen = header_snapshot(object), merged;
    do {
        merged = (Header){{0, seen.shared + (seen.local & LOCAL_COUNT_MASK) * SHARED_ONE}};
    } while (!compare_and_swap(&header_of(object)->both, &seen.both, merged.both));
    if (merged.shared & SHARED_HAS_WEAK && SAFEGUARD("disown the weak cell")) weak_disown(object);
}

void bias_revoke(id object) {
    uint32_t token = header_snapshot(object).local & TOKEN_MASK;
    if (!token || token == this_local->identity) return;
    Local *owner = local_with_token(token);
    if (!owner)
        fatal("the word before the %s at %p is not a reference count", object_getClassName(object),
              (void *)object);
    // The lock keeps the owner from resuming in the middle of the merge.
    lock(&owner->bias_lock);
    if (load_relaxed(&owner->token) != NO_TOKEN) {
        store_relaxed(&owner->token, NO_TOKEN);
        system_fence_all_threads();
        blame(object->isa);
    }
    // Also if the bias was suspended earlier: the owner may have been preempted ever since.
    if (SAFEGUARD("wait for the owner")) bias_wait_until_idle(owner, object);
    merge(object);
    unlock(&owner->bias_lock);
}

void bias_remove(id object) {
    bias_revoke(object);
    merge(object);
}
