#include "rows.h"

ROW(pool_long, 10000, "objects") {
    id object = [Root new];
    time_passes(size, ^{
        @autoreleasepool {
            for (long i = 0; i < size; i++) objc_retainAutorelease(object);
            CHECK(object_getRetainCount_np(object) == size + 1);
        }
        CHECK(object_getRetainCount_np(object) == 1);
    });
}

// Each pool holds one object.
ROW(pool_deep, 100, "pools") {
    id object = [Root new];
    void **pools = make_array(size, sizeof *pools);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            pools[i] = objc_autoreleasePoolPush();
            objc_retainAutorelease(object);
        }
        for (long i = size; i-- > 0;) objc_autoreleasePoolPop(pools[i]);
        CHECK(object_getRetainCount_np(object) == 1);
    });
}

ROW(pool_empty, 10, "pools") {
    time_passes(size, ^{
        for (long i = 0; i < size; i++) objc_autoreleasePoolPop(objc_autoreleasePoolPush());
    });
}
