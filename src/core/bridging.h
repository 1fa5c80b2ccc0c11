// What Core Foundation's functions share.
#pragma once

#include "core/policy.h"

// For the result of a Create or Copy function. Under the collector it gets its external count.
FAST_PATH const void *owned(id object) {
    if (collecting && !tag_of(object)) autumn_gc_retain(object);
    return object;
}

// A negative number becomes one that is out of every range.
FAST_PATH NSRange range_from(CFRange range) { return (NSRange){range.location, range.length}; }

FAST_PATH size_t count_from(CFIndex count, const char *where) {
    if (count < 0)
        raise_error(NSInvalidArgumentException, where, "the count %ld is negative", count);
    return count;
}

// Whether items with these callbacks are ordinary objects, which need no policy.
FAST_PATH bool are_object_callbacks(const CFArrayCallBacks *callbacks) {
    return callbacks && callbacks->retain == kCFTypeArrayCallBacks.retain &&
           callbacks->release == kCFTypeArrayCallBacks.release &&
           callbacks->equal == kCFTypeArrayCallBacks.equal;
}
