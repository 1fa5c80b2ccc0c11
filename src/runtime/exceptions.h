// What the rest of the runtime asks of exceptions.
#pragma once

#include "runtime/abi.h"

// For an object that is destroyed by hand: this thread's running handlers will not release it.
void exceptions_forget(id object);
// Ends one that a frame of the library has caught.
void exceptions_discard(void *exception);
