// Counts, pools and weak references: the calls of clang's ARC specification, and GNUstep's
// additions.
#ifndef AUTUMN_OBJC_ARC_H
#define AUTUMN_OBJC_ARC_H

#include <objc/runtime.h>

OBJC_BEGIN_DECLS

OBJC_PUBLIC id objc_retain(id object);
OBJC_PUBLIC void objc_release(id object);
OBJC_PUBLIC id objc_retainBlock(id block);
OBJC_PUBLIC id objc_storeStrong(id *slot, id object);

OBJC_PUBLIC id objc_autorelease(id object);
OBJC_PUBLIC id objc_retainAutorelease(id object);
OBJC_PUBLIC void *objc_autoreleasePoolPush(void);
// Empties the pool and drops those pushed after it. The same token may be popped again.
OBJC_PUBLIC void objc_autoreleasePoolPop(void *token);

OBJC_PUBLIC id objc_autoreleaseReturnValue(id object);
OBJC_PUBLIC id objc_retainAutoreleaseReturnValue(id object);
OBJC_PUBLIC id objc_retainAutoreleasedReturnValue(id object);
OBJC_PUBLIC id objc_unsafeClaimAutoreleasedReturnValue(id object);

OBJC_PUBLIC id objc_initWeak(id *slot, id object);
OBJC_PUBLIC id objc_loadWeakRetained(id *slot);
OBJC_PUBLIC void objc_copyWeak(id *destination, id *source);
OBJC_PUBLIC void objc_moveWeak(id *destination, id *source);
OBJC_PUBLIC void objc_destroyWeak(id *slot);
// Autumn's own, in counted and collected processes. The result is never zero, and differs from an
// earlier one if any weak reference may have become nil since. Ask first, and then load.
OBJC_PUBLIC uint64_t autumn_weak_epoch(void);

// For root classes: these use the runtime's count and never send -retain, -release or
// -autorelease.
OBJC_PUBLIC OBJC_NONPORTABLE id objc_retain_fast_np(id object);
OBJC_PUBLIC OBJC_NONPORTABLE void objc_release_fast_np(id object);
OBJC_PUBLIC OBJC_NONPORTABLE id objc_autorelease_fast_np(id object); // Autumn's own.
// Returns YES for the last release; weak references are then nil and the caller deallocates.
OBJC_PUBLIC OBJC_NONPORTABLE BOOL objc_release_fast_no_destroy_np(id object);
// Exact on any thread, and 0 once the last release is made.
OBJC_PUBLIC OBJC_NONPORTABLE size_t object_getRetainCount_np(id object);
// Makes weak references to a dying object nil. Returns NO if the runtime's count says it lives.
OBJC_PUBLIC BOOL objc_delete_weak_refs(id object);

// How many releases this thread's pools hold, in all or for one object.
OBJC_PUBLIC unsigned long objc_arc_autorelease_count_np(void);
OBJC_PUBLIC unsigned long objc_arc_autorelease_count_for_object_np(id object);

OBJC_END_DECLS

#endif
