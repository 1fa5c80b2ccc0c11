// Pointers that the C library keeps on the program's behalf, each with an external count.
#pragma once

#include "os/lock.h"

INTERNAL Lock holds_lock;

// These ignore a pointer that is not into the heap. A key may hold several.
void hold_add(uintptr_t key, const void *pointer);
// Gives the pointer with its count, or NULL. NULL asks for any one that the key holds.
void *hold_take(uintptr_t key, const void *pointer);

// The calling thread's value for a key of pthread_setspecific.
void hold_thread_value(unsigned key, const void *pointer);
void holds_drop_thread_values(void);
