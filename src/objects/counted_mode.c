// objc/objc-auto.h in a counted process.
#include "os/base.h"

#include <objc/objc-auto.h>
#include <objc/runtime.h>
#include <string.h>

BOOL objc_collectingEnabled(void) { return NO; }

BOOL objc_collecting_enabled(void) { return objc_collectingEnabled(); }

BOOL objc_is_finalized(void *pointer) {
    (void)pointer;
    return NO;
}

// Programs make these requests in either mode, and they have no effect without a collector.
void objc_collect(unsigned long options) { (void)options; }
void objc_clear_stack(unsigned long options) { (void)options; }
void objc_set_collection_threshold(size_t bytes) { (void)bytes; }
void objc_set_collection_ratio(size_t ratio) { (void)ratio; }
void objc_startCollectorThread(void) {}
void objc_finalizeOnMainThread(Class cls) { (void)cls; }
void objc_registerThreadWithCollector(void) {}
void objc_unregisterThreadWithCollector(void) {}
void objc_assertRegisteredThreadWithCollector(void) {}

id objc_allocate_object(Class cls, int extraBytes) { return class_createInstance(cls, extraBytes); }

id objc_assign_strongCast(id value, id *slot) { return *slot = value; }

id objc_assign_global(id value, id *slot) { return *slot = value; }

id objc_assign_ivar(id value, id object, ptrdiff_t offset) {
    return *(id *)((char *)object + offset) = value;
}

id objc_assign_weak(id value, id *slot) { return *slot = value; }

id objc_read_weak(id *slot) { return *slot; }

void *objc_memmove_collectable(void *destination, const void *source, size_t size) {
    return memmove(destination, source, size);
}

#define COMPARE_AND_SWAP(name)                                                                     \
    BOOL name(id expected, id value, volatile id *slot) {                                          \
        return __atomic_compare_exchange_n(slot, &expected, value, false, __ATOMIC_SEQ_CST,        \
                                           __ATOMIC_SEQ_CST);                                      \
    }

COMPARE_AND_SWAP(objc_atomicCompareAndSwapPtr)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapPtrBarrier)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapGlobal)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapGlobalBarrier)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapInstanceVariable)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapInstanceVariableBarrier)
