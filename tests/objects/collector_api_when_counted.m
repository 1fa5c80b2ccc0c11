// In a counted process objc/objc-auto.h collects nothing, and each barrier is the plain operation.
#include "support/tracked.h"

#include <objc/objc-auto.h>

static void check_requests_do_nothing(void) {
    Tracked *object = [objc_allocate_object([Tracked class], 64) init];
    CHECK([object class] == [Tracked class] && ((char *)object_getIndexedIvars(object))[63] == 0);
    objc_startCollectorThread();
    objc_registerThreadWithCollector();
    objc_assertRegisteredThreadWithCollector();
    objc_set_collection_threshold(1);
    objc_set_collection_ratio(1);
    objc_finalizeOnMainThread([Tracked class]);
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    objc_collect(OBJC_EXHAUSTIVE_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    objc_unregisterThreadWithCollector();
    CHECK(!objc_collectingEnabled() && !objc_collecting_enabled() && !objc_is_finalized(object));
    CHECK(living == 1);
    [object release];
    CHECK(living == 0);
}

static void check_barriers(id value) {
    id slots[5] = {nil};
    CHECK(objc_assign_strongCast(value, &slots[0]) == value);
    CHECK(objc_assign_global(value, &slots[1]) == value);
    CHECK(objc_assign_ivar(value, (id)slots, 2 * sizeof(id)) == value);
    CHECK(objc_assign_weak(value, &slots[3]) == value && objc_read_weak(&slots[3]) == value);
    CHECK(objc_memmove_collectable(&slots[1], &slots[0], 4 * sizeof(id)) == &slots[1]);
    for (int i = 0; i < 5; i++) CHECK(slots[i] == value);
}

static void check_swap(BOOL (*swap)(id, id, volatile id *), id value) {
    id slot = nil;
    CHECK(!swap(value, value, &slot) && slot == nil);
    CHECK(swap(nil, value, &slot) && slot == value);
}

int main(void) {
    check_requests_do_nothing();
    id value = [Tracked new];
    check_barriers(value);
    check_swap(objc_atomicCompareAndSwapPtr, value);
    check_swap(objc_atomicCompareAndSwapPtrBarrier, value);
    check_swap(objc_atomicCompareAndSwapGlobal, value);
    check_swap(objc_atomicCompareAndSwapGlobalBarrier, value);
    check_swap(objc_atomicCompareAndSwapInstanceVariable, value);
    check_swap(objc_atomicCompareAndSwapInstanceVariableBarrier, value);
    CHECK(count_of(value) == 1);
}
