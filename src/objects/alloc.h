// What stands in for +alloc and -init. The fast paths give nil if they cannot serve.
#pragma once

#include "objects/collected.h"
#include "objects/instances.h"
#include "runtime/dispatch.h"

// The compiler calls these in place of the messages.
OBJC_PUBLIC id objc_alloc(Class cls);
OBJC_PUBLIC id objc_allocWithZone(Class cls);
OBJC_PUBLIC id objc_alloc_init(Class cls);

// Nil unless the class has every flag in `needed`, and the thread has a block at hand.
FAST_PATH id create_fast(Class cls, uint64_t needed) {
    uint64_t flags = class_flags(cls);
    needed |= CLASS_SIMPLE_CREATE;
    if (UNLIKELY((flags & (needed | CLASS_UNBIASED)) != needed)) return nil;
    id object = instance_take_cached(cls, flags >> CLASS_SIZE_CLASS_SHIFT);
    if (LIKELY(object)) heap_zero_after_first_word(object, cls->instance_size);
    return object;
}

FAST_PATH id alloc_fast(Class cls) {
    return LIKELY(is_class((id)cls)) ? create_fast(cls, CLASS_INITIALIZED | CLASS_SKIPS_ALLOC)
                                     : nil;
}

FAST_PATH id alloc_collected(Class cls) {
    const uint64_t needed = CLASS_INITIALIZED | CLASS_SKIPS_ALLOC | CLASS_SIMPLE_COLLECTED;
    if (UNLIKELY(!is_class((id)cls) || (class_flags(cls) & needed) != needed)) return nil;
    return collected_take_cached(cls, class_instance_size(cls));
}

INLINED(struct objc_selector, init_selector);

FAST_PATH id init_fresh(Class cls, id object) {
    return class_is(cls, CLASS_SKIPS_INIT) ? object : send_plainly(object, &init_selector);
}
