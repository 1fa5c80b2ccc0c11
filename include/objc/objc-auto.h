// Apple's collector API. See docs/collecting.md. In a counted process nothing is collected, and
// each barrier is the plain operation.
#ifndef AUTUMN_OBJC_AUTO_H
#define AUTUMN_OBJC_AUTO_H

#include <objc/objc-types.h>

OBJC_BEGIN_DECLS

enum {
    OBJC_RATIO_COLLECTION = 0,
    OBJC_GENERATIONAL_COLLECTION = 1,
    OBJC_FULL_COLLECTION = 2,
    OBJC_EXHAUSTIVE_COLLECTION = 3,
    OBJC_COLLECT_IF_NEEDED = 1 << 3,
    OBJC_WAIT_UNTIL_DONE = 1 << 4
};
enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

OBJC_PUBLIC BOOL objc_collectingEnabled(void);
OBJC_PUBLIC BOOL objc_collecting_enabled(void);
// Whether the collector has found the block to be garbage, and keeps it only for a finalizer.
OBJC_PUBLIC BOOL objc_is_finalized(void *pointer);
// Whether the object is in the collected heap.
OBJC_PUBLIC BOOL objc_isAuto(id object);

// Requests to the collector, which a counted process ignores.
OBJC_PUBLIC void objc_collect(unsigned long options);
OBJC_PUBLIC void objc_clear_stack(unsigned long options);
OBJC_PUBLIC void objc_finalizeOnMainThread(Class cls);
// Zero, which is the default, leaves each of these to the collector.
OBJC_PUBLIC void objc_setCollectionThreshold(size_t bytes);
OBJC_PUBLIC void objc_setCollectionRatio(size_t ratio);
OBJC_PUBLIC void objc_set_collection_threshold(size_t bytes);
OBJC_PUBLIC void objc_set_collection_ratio(size_t ratio);

// Never needed: the collector starts its threads, and learns of the program's, by itself.
OBJC_PUBLIC void objc_startCollectorThread(void);
OBJC_PUBLIC void objc_start_collector_thread(void);
OBJC_PUBLIC void objc_registerThreadWithCollector(void);
OBJC_PUBLIC void objc_unregisterThreadWithCollector(void);
OBJC_PUBLIC void objc_assertRegisteredThreadWithCollector(void);

OBJC_PUBLIC id objc_allocate_object(Class cls, int extraBytes);

// Barriers. Code built with --gc has them already; foreign code may call them by hand.
#ifdef __clang__
// ARC qualifies these slots, and clang's own declarations do not.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif
OBJC_PUBLIC id objc_assign_strongCast(id value, id *slot);
OBJC_PUBLIC id objc_assign_global(id value, id *slot);
OBJC_PUBLIC id objc_assign_threadlocal(id value, id *slot);
OBJC_PUBLIC id objc_assign_ivar(id value, id object, ptrdiff_t offset);
OBJC_PUBLIC id objc_assign_weak(id value, id *slot);
OBJC_PUBLIC id objc_read_weak(id *slot);
#ifdef __clang__
#pragma clang diagnostic pop
#endif
OBJC_PUBLIC void *objc_memmove_collectable(void *destination, const void *source, size_t size);

OBJC_PUBLIC BOOL objc_atomicCompareAndSwapPtr(id expected, id value, volatile id *slot);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapPtrBarrier(id expected, id value, volatile id *slot);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapGlobal(id expected, id value, volatile id *slot);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapGlobalBarrier(id expected, id value, volatile id *slot);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapInstanceVariable(id expected, id value,
                                                           volatile id *slot);
OBJC_PUBLIC BOOL objc_atomicCompareAndSwapInstanceVariableBarrier(id expected, id value,
                                                                  volatile id *slot);

OBJC_END_DECLS

#endif
