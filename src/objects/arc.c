// The entry points for strong references.
#include "objects/arc.h"

#include "heap/heap.h"
#include "objects/collected.h"
#include "objects/observer.h"
#include "runtime/traits.h"

#include <objc/objc-arc.h>

bool has_header(id object) {
    uint64_t traits = class_traits(object->isa);
    return traits & CLASS_PLAIN_COUNTS || (!(traits & CLASS_UNCOUNTED) && span_at(object));
}

bool is_counted(id object) {
    return is_in_memory(object) &&
           (class_traits(object->isa) & CLASS_OWN_COUNTS || has_header(object));
}

void deallocate(id object) {
    if (counts_directly(object) || RESPONDS(object, "dealloc"))
        SEND(void, object, "dealloc");
    else
        object_dispose(object);
}

// Foundation's zombies are dead objects of a root class that reports whatever is forwarded to it.
static bool wants_messages(id object, uint64_t traits) {
    if (traits & (CLASS_OWN_COUNTS | CLASS_UNCOUNTED | CLASS_PLAIN_COUNTS))
        return traits & CLASS_OWN_COUNTS;
    return has_header(object) && header_has(object, SHARED_DEALLOCATING) &&
           RESPONDS(object, "forwardInvocation:");
}

SLOW_PATH static id retain_if_in_header(id object) {
    if (!has_header(object)) return object;
    observe_change(object, CHANGE_RETAIN, NULL);
    return count_retain(object);
}

// True for the last release.
SLOW_PATH static bool release_if_in_header(id object) {
    if (!has_header(object)) return false;
    observe_change(object, CHANGE_RELEASE, NULL);
    return count_release(object);
}

SLOW_PATH id retain_by_trait(id object) {
    uint64_t traits = class_traits(object->isa);
    if (wants_messages(object, traits)) return SEND(id, object, "retain");
    if (!(traits & CLASS_UNCOUNTED)) return retain_if_in_header(object);
    // gnustep-base's -retain copies a stack block, and its programs depend on that.
    return traits & CLASS_BLOCK && RESPONDS(object, "retain") ? SEND(id, object, "retain") : object;
}

SLOW_PATH void release_by_trait(id object) {
    uint64_t traits = class_traits(object->isa);
    if (wants_messages(object, traits)) return SEND(void, object, "release");
    if (!(traits & CLASS_UNCOUNTED) && release_if_in_header(object)) deallocate(object);
}

SLOW_PATH void release_slow(id object) {
    if (count_release_slow(object)) send_plainly(object, SELECTOR("dealloc"));
}

id objc_retain(id object) { return retain(object); }

void objc_release(id object) { release(object); }

SLOW_PATH static id release_and_give(id old, id object) {
    release(old);
    return object;
}

FAST_PATH id release_not_own_and_give(id old, id object) {
    return counts_directly(old) && try_release_foreign(old) ? object
                                                            : release_and_give(old, object);
}

// The object is in memory, and is not this thread's own.
SLOW_PATH static id store_strong_slow(id *slot, id object) {
    id old = *slot;
    object = *slot = counts_directly(object) ? count_retain_slow(object) : retain(object);
    return is_in_memory(old) ? release_not_own_and_give(old, object) : object;
}

id objc_storeStrong(id *slot, id object) {
    id old = *slot;
    if (UNLIKELY(old == object)) return object;
    if (UNLIKELY(collector_is_on())) return store_unretained(slot, object);
    if (is_in_memory(object) && UNLIKELY(!try_retain_own(object)))
        return store_strong_slow(slot, object);
    *slot = object;
    return !is_in_memory(old) || LIKELY(try_release_own(old)) ? object
                                                              : release_and_give(old, object);
}

// A root class calls the rest from its own methods, and so vouches for the header.
FAST_PATH bool is_unusual(id object) {
    return UNLIKELY(
        class_is(object->isa, CLASS_UNCOUNTED | CLASS_HEADERLESS | CLASS_OBSERVED_COUNTS));
}

id objc_retain_fast_np(id object) {
    if (!is_in_memory(object)) return object;
    return is_unusual(object) ? retain_if_in_header(object) : count_retain(object);
}

FAST_PATH bool release_for_root_class(id object) {
    if (!is_in_memory(object)) return false;
    return is_unusual(object) ? release_if_in_header(object) : count_release(object);
}

BOOL objc_release_fast_no_destroy_np(id object) { return release_for_root_class(object); }

void objc_release_fast_np(id object) {
    if (release_for_root_class(object)) deallocate(object);
}

size_t object_getRetainCount_np(id object) {
    bool has_count = is_in_memory(object) && (!is_unusual(object) || has_header(object));
    return has_count ? count_get(object) : object ? SIZE_MAX : 0;
}
