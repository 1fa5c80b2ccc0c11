// The recursive lock of a collected object. It lies in the object's last word, so it needs no
// memory of its own and does not make the object escape.
#pragma once

#include "runtime/class.h"

// These take what is_collected_instance accepts.
void tail_lock_enter(id object);
// Fails if this thread does not hold the lock.
bool tail_lock_exit(id object);
