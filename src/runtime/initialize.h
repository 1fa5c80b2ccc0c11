// Running +initialize, once for each class, superclasses first.
#pragma once

#include "runtime/class.h"

void class_initialize_slow(Class cls);

// Returns when +initialize has returned, or when waiting for that would wait for this very thread.
// A metaclass stands for its class.
static inline void class_initialize(Class cls) {
    if (UNLIKELY(!class_is(cls, CLASS_INITIALIZED))) class_initialize_slow(cls);
    tell_acquire(cls);
}

// Under the runtime lock, in the child of a fork.
void initialize_forget_other_threads(void);
