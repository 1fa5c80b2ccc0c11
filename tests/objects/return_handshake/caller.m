// ARC code that receives objects.
#include "check.h"
#include "parts.h"

#include <objc/objc-arc.h>

#define CHECK_NOT_POOLED(call)                                                                     \
    do {                                                                                           \
        __attribute__((objc_precise_lifetime)) id result = (call);                                 \
        CHECK(result &&objc_arc_autorelease_count_np() == 0);                                      \
    } while (0)

// Unoptimised, `return [self fresh]` is a call and a return with no ARC call between them. That is
// also what manual code looks like, so the result may go through the pool.
#ifdef __OPTIMIZE__
#define CHECK_TAIL_CALL CHECK_NOT_POOLED
#else
#define CHECK_TAIL_CALL(call)                                                                      \
    @autoreleasepool {                                                                             \
        CHECK((call) != nil);                                                                      \
    }
#endif

#define CHECK_EACH_KIND_OF_CALL(maker)                                                             \
    CHECK_NOT_POOLED(arc_fresh());                                                                 \
    CHECK_NOT_POOLED(arc_fresh_with_cleanup());                                                    \
    CHECK_NOT_POOLED([maker fresh]);                                                               \
    CHECK_TAIL_CALL([maker freshByTailCall]);                                                      \
    CHECK_NOT_POOLED([maker plainValue]);                                                          \
    CHECK_NOT_POOLED([maker atomicValue])

static void check_plainly(Maker *maker) {
    CHECK_EACH_KIND_OF_CALL(maker);
    arc_fresh();
    CHECK(objc_arc_autorelease_count_np() == 0);
}

static void check_only_values_live(int *unused) { CHECK(manual_living() == 1); }

// Here the calls have landing pads, and the compiler puts more between a call and its retain.
static void check_with_cleanup(Maker *maker) {
    __attribute__((cleanup(check_only_values_live))) int guard = 0;
    CHECK_EACH_KIND_OF_CALL(maker);
    @synchronized(maker) {
        CHECK_EACH_KIND_OF_CALL(maker);
    }
}

void arc_check_results_stay_out_of_pool(void) {
    Maker *maker = [Maker new];
    id value = manual_tracked();
    maker.atomicValue = value;
    maker.plainValue = value;
    check_plainly(maker);
    check_with_cleanup(maker);
}

void arc_use_result(id (*source)(void)) {
    __attribute__((objc_precise_lifetime)) id result = source();
    CHECK(result != nil);
}

void arc_ignore_result(id (*source)(void)) { source(); }
