// Getting and giving back the memory of a counted object.
#pragma once

#include "heap/heap.h"
#include "objects/bias.h"
#include "objects/observer.h"

// A biased object with its class set, a count of one and arbitrary ivars; or nil.
FAST_PATH id instance_take_cached(Class cls, unsigned size_class) {
    id object = heap_take_cached(size_class);
    if (UNLIKELY(!object)) return nil;
    header_set(object, this_local->birth_token, 0);
    object->isa = cls;
    return object;
}

// The same for a size. It leaves large and unusual cases to the slow path.
FAST_PATH id instance_take_sized(Class cls, size_t size) {
    if (UNLIKELY(size > LARGEST_LINEAR_STRIDE - HEAP_HEADER ||
                 class_is(cls, CLASS_UNBIASED | CLASS_OBSERVED_BIRTHS)))
        return nil;
    return instance_take_cached(cls, size_class_for(size, HEAP_GRANULE));
}

// A zeroed object with its class set and a count of one. Stops the program if memory is exhausted.
id instance_allocate_slow(Class cls, size_t size, size_t alignment);

// If it is set, that calls it first. It may allocate too.
INTERNAL void (*before_slow_allocation)(void);

// Runs its destructors, and lets go of its ivars.
void instance_tear_down(id object);

#define FREED_HEADER ((Header){{0, SHARED_DEALLOCATING | SHARED_FREED}})

// Ends an object in the heap whose ivars are already torn down.
FAST_PATH void instance_free(Span *span, id object) {
    // The class pointer stays too, so that a later release can be named for what it is.
    store_relaxed(&header_of(object)->both, FREED_HEADER.both);
    heap_free(span, object);
}

// The same for one that may have SHARED_HAS_SIDE, which is how history asks to see its end.
FAST_PATH void instance_free_observed(Span *span, id object) {
    if (LIKELY(!observer.will_be_freed) || !observer.will_be_freed(object))
        instance_free(span, object);
}
