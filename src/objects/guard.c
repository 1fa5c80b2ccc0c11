#include "objects/guard.h"

#include "objects/side.h"
#include "runtime/traits.h"

// A -retain of the class's own is user code, so it is sent after the guard is left. Until it
// returns, the reader holds a lease on the value, and a writer hands its release to that reader.
typedef struct Lease {
    id value;
    const Local *reader;
    size_t releases_owed;
    struct Lease *next;
} Lease;

static Stripes guard_locks, lease_locks; // In that order.
static Lease *leases[STRIPE_COUNT];
uint32_t open_leases;

void guard_exclude_owner(id object) {
    bias_note_slow_path();
    if (!span_of_object(object)) return;
    class_traits(object->isa); // So that the next attempt can be the fast one.
    if (SAFEGUARD("revoke before locking")) bias_revoke(object);
}

Guard guard_enter_slow(id object) {
    guard_exclude_owner(object);
    return (Guard){this_local, stripe_lock(&guard_locks, object)};
}

static void lease_begin(Lease *lease) {
    Lock *held = stripe_lock(&lease_locks, lease->value);
    lease->next = leases[stripe_index(lease->value)];
    leases[stripe_index(lease->value)] = lease;
    fetch_add(&open_leases, 1);
    unlock(held);
}

static void unlink_lease(const Lease *lease) {
    Lease **link = &leases[stripe_index(lease->value)];
    while (*link != lease) link = &(*link)->next;
    *link = lease->next;
    fetch_sub(&open_leases, 1);
}

static void lease_end(const Lease *lease) {
    Lock *held = stripe_lock(&lease_locks, lease->value);
    unlink_lease(lease);
    unlock(held);
    if (lease->releases_owed) tell_acquire(&leases[stripe_index(lease->value)]);
    for (size_t i = 0; i < lease->releases_owed; i++) release_displaced(lease->value);
}

static bool lease_takes_over_release(id value) {
    Lock *held = stripe_lock(&lease_locks, value);
    Lease *lease = leases[stripe_index(value)];
    while (lease && lease->value != value) lease = lease->next;
    if (lease) lease->releases_owed++, tell_release(&leases[stripe_index(value)]);
    unlock(held);
    return lease;
}

static id leave_and_send_retain(Guard guard, id value) {
    AT_SCOPE_END(lease_end) Lease lease = {value, guard.me, 0, NULL};
    lease_begin(&lease);
    guard_leave(guard);
    return retain_by_trait(value);
}

id guard_leave_retaining_slow(Guard guard, id value) {
    if (counts_directly(value)) {
        // Without the lock, the thread is busy already, and has found that its bias is no help.
        if (!guard.lock || !count_try_retain_fast(value)) count_retain_shared(value);
        guard_leave(guard);
        return value;
    }
    if (!class_is(value->isa, CLASS_UNCOUNTED) && SAFEGUARD("lease the value"))
        return leave_and_send_retain(guard, value);
    guard_leave(guard);
    return retain_by_trait(value);
}

void release_unless_leased(id value) {
    if (!lease_takes_over_release(value)) release(value);
}

void guards_before_fork(void) {
    stripes_lock_all(&guard_locks);
    stripes_lock_all(&lease_locks);
}

void guards_after_fork(bool in_child) {
    // Leases are on their readers' stacks, which the child may reuse.
    for (size_t i = 0; in_child && i < STRIPE_COUNT; i++)
        for (const Lease *lease = leases[i]; lease; lease = lease->next)
            if (lease->reader != this_local) unlink_lease(lease);
    stripes_unlock_all(&lease_locks);
    stripes_unlock_all(&guard_locks);
}
