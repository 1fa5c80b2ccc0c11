// objc/objc-auto.h. In a counted process each barrier is the plain operation.
#include "collector/api.h"
#include "collector/barrier.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/local.h"
#include "collector/mortals.h"
#include "collector/pacer.h"
#include "collector/settings.h"
#include "objects/collected.h"

#include <objc/objc-arc.h>
#include <objc/objc-auto.h>

BOOL objc_collectingEnabled(void) { return collector_is_on(); }

BOOL objc_collecting_enabled(void) { return objc_collectingEnabled(); }

BOOL objc_is_finalized(void *pointer) { return is_dying(state_at((uintptr_t)pointer)); }

BOOL objc_isAuto(id object) { return is_collected(object); }

static autumn_gc_collection kind_for(unsigned long options) {
    switch (options & OBJC_EXHAUSTIVE_COLLECTION) {
    case OBJC_RATIO_COLLECTION: return pacer_next_by_ratio();
    case OBJC_GENERATIONAL_COLLECTION: return AUTUMN_GC_YOUNG;
    case OBJC_FULL_COLLECTION: return AUTUMN_GC_FULL;
    default: return AUTUMN_GC_EXHAUSTIVE;
    }
}

// Does all but what the caller has to wait for, and returns that. AUTUMN_GC_LOCAL is nothing.
SLOW_PATH static autumn_gc_collection start_collecting(unsigned long options) {
    enum { WORTH_COLLECTING = 200 * HEAP_GRANULE };
    VISIT_FOR_SCOPE;
    Mutator *me = this_mutator;
    bool if_needed = options & OBJC_COLLECT_IF_NEEDED;
    if (me->is_in_handler) return AUTUMN_GC_LOCAL;
    if (!if_needed || local_bytes(me) >= WORTH_COLLECTING) collect_and_finalize(AUTUMN_GC_LOCAL);
    mortals_finalize_for_main_thread();
    pacer_report(me);
    autumn_gc_collection kind = if_needed ? pacer_due() : kind_for(options);
    if (if_needed && kind == AUTUMN_GC_YOUNG) kind = pacer_next_by_ratio();
    if (!(options & OBJC_WAIT_UNTIL_DONE)) {
        if (kind != AUTUMN_GC_LOCAL && may_collect(me)) collect_later(kind);
        return AUTUMN_GC_LOCAL;
    }
    if (!may_collect(me)) return AUTUMN_GC_LOCAL;
    collect_what_was_asked();
    if (kind == AUTUMN_GC_LOCAL) mortals_wait();
    return kind;
}

void objc_collect(unsigned long options) {
    if (!collector_is_on()) return;
    clear_own_frames();
    autumn_gc_collection kind = start_collecting(options);
    if (kind != AUTUMN_GC_LOCAL) autumn_gc_collect(kind);
}

void objc_clear_stack(unsigned long options) {
    (void)options;
    clear_dead_stack();
}

void objc_setCollectionThreshold(size_t bytes) {
    settings.threshold = bytes;
    if (collector_is_on()) pacer_plan();
}

void objc_setCollectionRatio(size_t ratio) { settings.ratio = ratio; }

void objc_set_collection_threshold(size_t bytes) { objc_setCollectionThreshold(bytes); }

void objc_set_collection_ratio(size_t ratio) { objc_setCollectionRatio(ratio); }

void objc_finalizeOnMainThread(Class cls) {
    if (cls) class_mark(cls, CLASS_FINALIZES_ON_MAIN);
}

// The collector starts its threads, and learns of the program's, by itself.
void objc_startCollectorThread(void) {}
void objc_start_collector_thread(void) {}
void objc_registerThreadWithCollector(void) {}
void objc_unregisterThreadWithCollector(void) {}
void objc_assertRegisteredThreadWithCollector(void) {}

id objc_allocate_object(Class cls, int extraBytes) { return class_createInstance(cls, extraBytes); }

id objc_assign_strongCast(id value, id *slot) { return store_unretained(slot, value); }

id objc_assign_global(id value, id *slot) { return store_unretained(slot, value); }

id objc_assign_threadlocal(id value, id *slot) { return store_unretained(slot, value); }

id objc_assign_ivar(id value, id object, ptrdiff_t offset) {
    return store_unretained((id *)((char *)object + offset), value);
}

id objc_assign_weak(id value, id *slot) {
    return collector_is_on() ? objc_storeWeak(slot, value) : (*slot = value);
}

id objc_read_weak(id *slot) { return collector_is_on() ? objc_loadWeak(slot) : *slot; }

void *objc_memmove_collectable(void *destination, const void *source, size_t size) {
    return move_bytes(destination, source, size);
}

// Callers of the Barrier forms rely on a full fence, also for their plain accesses.
static BOOL swap(id expected, id value, volatile id *slot) {
    tell_release((const void *)slot);
    if (CPU_IS_AARCH64) __atomic_thread_fence(__ATOMIC_SEQ_CST); // A failure releases nothing.
    bool has_swapped = __atomic_compare_exchange_n(slot, &expected, value, false, __ATOMIC_SEQ_CST,
                                                   __ATOMIC_SEQ_CST);
    fence_after_swap();
    tell_acquire((const void *)slot);
    return has_swapped;
}

#define COMPARE_AND_SWAP(name)                                                                     \
    BOOL name(id expected, id value, volatile id *slot) {                                          \
        return swap_with_barrier(expected, value, slot);                                           \
    }

static BOOL swap_with_barrier(id expected, id value, volatile id *slot) {
    if (!collector_is_on()) return swap(expected, value, slot);
    VISIT_FOR_SCOPE;
    barrier_before_store((void *)slot, (uintptr_t)value);
    return swap(expected, value, slot);
}

COMPARE_AND_SWAP(objc_atomicCompareAndSwapPtr)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapPtrBarrier)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapGlobal)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapGlobalBarrier)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapInstanceVariable)
COMPARE_AND_SWAP(objc_atomicCompareAndSwapInstanceVariableBarrier)
