// Recursive locks under which user code runs. Each belongs to one object or address.
#pragma once

#include "objects/side.h"

// For an address that is not an object in the heap.
void monitor_enter_at(const void *key);
// Fails if this thread does not hold the lock.
bool monitor_exit_at(const void *key);
