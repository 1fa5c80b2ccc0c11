// The recursive lock of a collected object. It lies in the object's last word, so it needs no
// memory of its own and does not make the object escape.
#pragma once

#include "collector/units.h"
#include "runtime/class.h"

// Only an instance that is a whole block has one.
FAST_PATH bool has_tail_lock(id object) {
    uintptr_t address = (uintptr_t)object;
    return object && block_around(address) == address && unit_of(address)->kind == KIND_OBJECT;
}

// These give what objc_sync_enter and objc_sync_exit do.
int tail_lock_enter(id object);
int tail_lock_exit(id object);
