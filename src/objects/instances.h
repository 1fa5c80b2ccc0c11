// Getting and giving back the memory of a counted object.
#pragma once

#include "heap/heap.h"
#include "objects/bias.h"

// A zeroed object with its class set and a count of one. Stops the program if memory is exhausted.
id instance_allocate(Class cls, size_t size, size_t alignment);

// Ends an object in the heap whose ivars are already torn down.
FAST_PATH void instance_free(Span *span, id object) {
    // The class pointer stays too, so that a later release can be named for what it is.
    header_set(object, 0, SHARED_DEALLOCATING | SHARED_FREED);
    heap_free(span, object);
}
