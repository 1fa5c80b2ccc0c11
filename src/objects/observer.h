// What history is told about objects. Only slow paths tell it, and it keeps objects on those
// through the CLASS_OBSERVED flags. None of these is called under a lock.
#pragma once

#include "runtime/class.h"

typedef enum {
    CHANGE_RETAIN,
    CHANGE_RELEASE,
    CHANGE_AUTORELEASE,
    CHANGE_LEAVES_POOL, // Its release follows.
} CountChange;

// Each is NULL unless history needs it.
typedef struct {
    // No other thread knows the object yet, and its constructors have not run.
    void (*was_made)(id object);
    // For a counted object that has SHARED_HAS_SIDE, once it is torn down. True if this has taken
    // over its memory.
    bool (*will_be_freed)(id object);
    // For CLASS_OBSERVED_COUNTS. The code that an autorelease returns to may take it back.
    void (*count_will_change)(id object, CountChange change, const void *returns_to);
    // The program is about to be stopped. `use` is a word such as "retain".
    void (*was_used_when_freed)(id object, const char *use);
} Observer;
INTERNAL Observer observer;

FAST_PATH void observe_change(id object, CountChange change, const void *returns_to) {
    if (UNLIKELY(class_is(object->isa, CLASS_OBSERVED_COUNTS)))
        observer.count_will_change(object, change, returns_to);
}

static inline void observe_use_when_freed(id object, const char *use) {
    checker_see_read(object);
    if (observer.was_used_when_freed) observer.was_used_when_freed(object, use);
}
