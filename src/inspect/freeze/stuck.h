// Locking in what runs at exit. A signal handler may have called that over the holder of a lock.
#pragma once

#include "os/lock.h"
#include "os/system.h"

#define LOCK_IS_STUCK "a lock of the runtime's stays held, as when a signal handler exits"

static inline bool lock_unless_stuck(Lock *wanted) {
    enum { PATIENCE_MILLISECONDS = 1000 };
    uint64_t deadline = 0;
    for (unsigned attempt = 0; exchange(&wanted->held, 1); back_off(attempt++)) {
        if (!attempt) deadline = system_milliseconds() + PATIENCE_MILLISECONDS;
        if (system_milliseconds() > deadline) return false;
    }
    return true;
}

static inline bool lock_is_stuck(Lock *wanted) {
    return !lock_unless_stuck(wanted) || (unlock(wanted), false);
}
