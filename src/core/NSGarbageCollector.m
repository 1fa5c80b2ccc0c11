#include "core/core.h"

#include <objc/objc-auto.h>

static Class the_collector;

@implementation NSGarbageCollector

+ (void)load {
    objc_constructInstance(self, &the_collector);
}

+ (id)defaultCollector {
    return collecting ? (id)&the_collector : nil;
}

- (void)disable {
    autumn_gc_disable();
}

- (void)enable {
    autumn_gc_enable();
}

- (BOOL)isEnabled {
    return autumn_gc_is_enabled();
}

- (BOOL)isCollecting {
    return autumn_gc_is_collecting();
}

- (void)collectIfNeeded {
    objc_collect(OBJC_COLLECT_IF_NEEDED);
}

- (void)collectExhaustively {
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
}

- (void)disableCollectorForPointer:(const void *)pointer {
    autumn_gc_retain(pointer);
}

- (void)enableCollectorForPointer:(const void *)pointer {
    autumn_gc_release(pointer);
}

@end

void *NSAllocateCollectable(NSUInteger size, NSUInteger options) {
    if (!collecting) return calloc(1, size ?: 1);
    void *block =
        options & NSScannedOption ? autumn_gc_allocate(size) : autumn_gc_allocate_unscanned(size);
    if (options & NSCollectorDisabledOption) autumn_gc_retain(block);
    return block;
}

// The old block is left to the collector, less the count that the same option gave it.
void *NSReallocateCollectable(void *pointer, NSUInteger size, NSUInteger options) {
    if (!collecting) return realloc(pointer, size ?: 1);
    size_t old_size = autumn_gc_size(pointer);
    if (pointer && !old_size)
        raise_error(NSInvalidArgumentException, __func__, "%p is not in a collected block",
                    pointer);
    void *block = NSAllocateCollectable(size, options);
    if (!block || !pointer) return block;
    memcpy(block, pointer, smaller(size, old_size));
    if (options & NSCollectorDisabledOption && autumn_gc_retain_count(pointer))
        autumn_gc_release(pointer);
    return block;
}
