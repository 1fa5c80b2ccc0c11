#include "rows.h"
#include <objc/blocks_runtime.h>

typedef long (^Counter)(void);

#define FIVE(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4)
#define TWO(X) X(10) X(11)
#define TWENTY(X) FIVE(X, 1) FIVE(X, 2) FIVE(X, 3) FIVE(X, 4)

#define DECLARE_OBJECT(n) id object##n = object;
#define DECLARE_SHARED(n) __block long shared##n = 1;
// NOLINTBEGIN(bugprone-macro-parentheses): these are terms of a sum.
#define COUNT_OBJECT(n) +(object##n != nil)
#define COUNT_SHARED(n) +shared##n
// NOLINTEND(bugprone-macro-parentheses)

// The compiler fixes what a block captures, so each size has a function of its own.
#define COPIER(name, LIST, DECLARE, COUNT)                                                         \
    static Counter name(id object) {                                                               \
        LIST(DECLARE)                                                                              \
        return Block_copy(^long {                                                                  \
            return LIST(COUNT);                                                                    \
        });                                                                                        \
    }
COPIER(two_objects, TWO, DECLARE_OBJECT, COUNT_OBJECT);
COPIER(twenty_objects, TWENTY, DECLARE_OBJECT, COUNT_OBJECT);
COPIER(two_shared, TWO, DECLARE_SHARED, COUNT_SHARED);
COPIER(twenty_shared, TWENTY, DECLARE_SHARED, COUNT_SHARED);

static void time_copier(Counter (*copier)(id), long captures) {
    id object = [Root new];
    time_passes(captures, ^{
        Counter counter = copier(object);
        CHECK(counter() == captures);
        Block_release(counter);
    });
}

ROW(block_objects, 2, "captures") { time_copier(size == 2 ? two_objects : twenty_objects, size); }

ROW(block_variables, 2, "captures") { time_copier(size == 2 ? two_shared : twenty_shared, size); }

// Each is copied to the heap, and copied again there.
ROW(block_lifetime, 1000, "blocks") {
    Counter *counters = make_array(size, sizeof *counters);
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            counters[i] = Block_copy(^{
                return i;
            });
        for (long i = 0; i < size; i++) {
            Counter copy = Block_copy(counters[i]);
            Block_release(counters[i]);
            CHECK(copy() == i);
            Block_release(copy);
        }
    });
}

// libobjc2 keeps the block that it is given and not its copy, so that must be on the heap.
static void make_imps(IMP *imps, long count) {
    for (long i = 0; i < count; i++) {
        id block = Block_copy(^(id self) {
            return i;
        });
        imps[i] = imp_implementationWithBlock(block);
        Block_release(block);
    }
}

// libobjc2 fails beyond one page of them, which is 256.
ROW(block_imp_lifetime, 20, "IMPs") {
    IMP *imps = make_array(size, sizeof *imps);
    time_passes(size, ^{
        make_imps(imps, size);
        for (long i = 0; i < size; i++) CHECK(imp_getBlock(imps[i]) && imp_removeBlock(imps[i]));
    });
}

ROW(block_imp_call, 10, "IMPs") {
    IMP *imps = make_array(size, sizeof *imps);
    make_imps(imps, size);
    id object = [Root new];
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK(call_imp(imps[i], object, NULL) == i);
    });
}
