#include "objects/tail_lock.h"

#include "objects/monitors.h"
#include "objects/orders.h"

#include <objc/objc-sync.h>

// Only the holder changes the holder and the depth. Any thread may set the other two at any time.
enum {
    HAS_WAITERS = TAIL_IS_WATCHED << 1,
    DEPTH_ONE = HAS_WAITERS << 1,
    HOLDER_SHIFT = 9, // This leaves room for more threads than Linux allows.
    DEPTH_MASK = (1 << HOLDER_SHIFT) - DEPTH_ONE,
};

static uint32_t own_number(void) { return local_get()->whole_number + 1; }

// A thread that has slept cannot tell whether others still do, so it takes the lock as if they did.
SLOW_PATH static void wait_and_take(uint32_t *flags, uint32_t taken) {
    for (uint32_t seen = load_relaxed(flags);; seen = load_relaxed(flags)) {
        bool is_open = !(seen >> HOLDER_SHIFT);
        uint32_t wanted = seen | (is_open ? taken : 0);
        if (!is_open || SAFEGUARD("assume other waiters")) wanted |= HAS_WAITERS;
        if (!compare_and_swap(flags, &seen, wanted)) continue;
        if (is_open) return;
        PROBE("tail lock: about to sleep");
        futex_wait(flags, wanted, 0);
    }
}

// Entries beyond the greatest depth are counted by the lock for the object's address.
int tail_lock_enter(id object) {
    uint32_t *flags = &object_tail((uintptr_t)object)->flags, me = own_number();
    uint32_t seen = load_relaxed(flags), taken = me << HOLDER_SHIFT;
    if (UNLIKELY(seen >> HOLDER_SHIFT == me))
        ~seen &DEPTH_MASK ? (void)fetch_add(flags, DEPTH_ONE) : monitor_enter_at(object);
    else if (UNLIKELY(seen >> HOLDER_SHIFT || !compare_and_swap(flags, &seen, seen | taken)))
        wait_and_take(flags, taken);
    tell_acquire(order_of(object, ORDER_OF_MONITOR));
    return OBJC_SYNC_SUCCESS;
}

int tail_lock_exit(id object) {
    uint32_t *flags = &object_tail((uintptr_t)object)->flags, seen = load_relaxed(flags);
    if (UNLIKELY(seen >> HOLDER_SHIFT != own_number())) return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    if (UNLIKELY(seen & DEPTH_MASK)) {
        if (~seen & DEPTH_MASK || !monitor_exit_at(object)) fetch_sub(flags, DEPTH_ONE);
        return OBJC_SYNC_SUCCESS;
    }
    tell_release(order_of(object, ORDER_OF_MONITOR));
    PROBE("tail lock: about to open");
    if (!SAFEGUARD("keep flags that were set meanwhile")) store_relaxed(flags, seen);
    while (!compare_and_swap(flags, &seen, seen & TAIL_IS_WATCHED)) continue;
    if (UNLIKELY(seen & HAS_WAITERS)) futex_wake(flags, 1);
    return OBJC_SYNC_SUCCESS;
}
