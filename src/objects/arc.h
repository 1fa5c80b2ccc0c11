// Retaining and releasing any object, by whichever means its class calls for.
#pragma once

#include "objects/counts.h"
#include "runtime/dispatch.h"

id retain_by_trait(id object);
void release_by_trait(id object);
void release_slow(id object);

FAST_PATH id retain(id object) {
    if (!is_in_memory(object)) return object;
    uint64_t flags = class_flags(object->isa);
    if (LIKELY(flags & CLASS_DIRECT_COUNTS)) return count_retain(object);
    return ignores_retains(flags) ? object : retain_by_trait(object);
}

FAST_PATH void release_with(id object, void (*by_trait)(id)) {
    if (!is_in_memory(object)) return;
    uint64_t flags = class_flags(object->isa);
    if (UNLIKELY(!(flags & CLASS_DIRECT_COUNTS)))
        return flags & CLASS_UNCOUNTED ? (void)0 : by_trait(object);
    Release result = count_release_fast(object);
    if (result == WAS_LAST) return (void)send_plainly(object, SELECTOR("dealloc"));
    if (result == NEEDS_SLOW_PATH && !try_release_foreign(object)) release_slow(object);
}

FAST_PATH void release(id object) { release_with(object, release_by_trait); }

// Whether the word before the object is certainly a Header. The object is in memory.
bool has_header(id object);
// Whether retaining the object does anything.
bool is_counted(id object);
// After the last release.
void deallocate(id object);
