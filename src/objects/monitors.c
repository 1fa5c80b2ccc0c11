#include "objects/monitors.h"

#include "objects/guard.h"
#include "objects/orders.h"
#include "objects/tail_lock.h"

#include <objc/objc-sync.h>

static void enter(Monitor *monitor, const void *key) {
    const Local *me = local_get();
    if (load_relaxed(&monitor->holder) != me) {
        mutex_lock(&monitor->mutex);
        store_relaxed(&monitor->holder, me);
        tell_acquire(order_of(key, ORDER_OF_MONITOR));
    }
    monitor->depth++;
}

static bool leave(Monitor *monitor, const void *key) {
    if (load_relaxed(&monitor->holder) != this_local) return false;
    if (--monitor->depth) return true;
    tell_release(order_of(key, ORDER_OF_MONITOR));
    store_relaxed(&monitor->holder, NULL);
    mutex_unlock(&monitor->mutex);
    return true;
}

// The record is borrowed from entering until leaving.
void monitor_enter_at(const void *key) { enter(&side_borrow(key)->monitor, key); }

bool monitor_exit_at(const void *key) {
    Side *side = side_borrow(key);
    bool was_held = leave(&side->monitor, key);
    side_return(key, side, was_held ? 2 : 1);
    return was_held;
}

// An object may be freed inside its own @synchronized, so leaving cannot ask whether it is a class.
static _Thread_local Monitor *held_class_monitors;

static void enter_class(id cls) {
    Monitor *monitor = &side_make(cls)->monitor;
    enter(monitor, cls);
    if (monitor->depth > 1) return;
    monitor->cls = cls;
    monitor->next_held = held_class_monitors;
    held_class_monitors = monitor;
}

SLOW_PATH static int sync_enter_slow(id object) {
    if (span_of_object(object)) {
        guard_exclude_owner(object);
        enter(&side_make(object)->monitor, object);
    } else if (object_isClass(object)) {
        enter_class(object);
    } else if (object) {
        monitor_enter_at(object);
    }
    return OBJC_SYNC_SUCCESS;
}

static bool leave_object(id object) {
    if (span_of_object(object)) {
        Side *side = side_find(object);
        return side && leave(&side->monitor, object);
    }
    for (Monitor **link = &held_class_monitors, *monitor; (monitor = *link);
         link = &monitor->next_held) {
        if (monitor->cls != object) continue;
        if (monitor->depth == 1) *link = monitor->next_held;
        return leave(monitor, object);
    }
    return !object || monitor_exit_at(object);
}

SLOW_PATH static int sync_exit_slow(id object) {
    return leave_object(object) ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}

SLOW_PATH static int enter_unbiased(id object) {
    return has_tail_lock(object) ? tail_lock_enter(object) : sync_enter_slow(object);
}

SLOW_PATH static int exit_unbiased(id object) {
    return has_tail_lock(object) ? tail_lock_exit(object) : sync_exit_slow(object);
}

// While an object is biased, no other thread has touched its monitor, so plain stores will do. If
// this returns a monitor, the thread is busy.
FAST_PATH Monitor *biased_monitor(Local *me, id object) {
    Side *side = side_enter_biased(me, object);
    return side ? &side->monitor : NULL;
}

int objc_sync_enter(id object) {
    Local *me = this_local;
    Monitor *monitor = biased_monitor(me, object);
    if (UNLIKELY(!monitor)) return enter_unbiased(object);
    PROBE("monitor: owner is entering");
    store_relaxed(&monitor->mutex.state, MUTEX_HELD);
    store_relaxed(&monitor->holder, me);
    monitor->depth++;
    busy_end(me);
    return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object) {
    Local *me = this_local;
    Monitor *monitor = biased_monitor(me, object);
    if (UNLIKELY(!monitor)) return exit_unbiased(object);
    bool was_held = monitor->depth;
    if (was_held && !--monitor->depth) {
        store_relaxed(&monitor->holder, NULL);
        store_relaxed(&monitor->mutex.state, MUTEX_OPEN);
    }
    busy_end(me);
    return was_held ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}
