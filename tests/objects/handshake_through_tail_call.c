// A function that ends by jumping to the claiming call returns to the same place as that call
// would. It must not take the pool entry on which its manual caller relies.
#include "check.h"
#include <objc/objc-arc.h>

__attribute__((noinline)) static id returned(id object) {
    __attribute__((musttail)) return objc_autoreleaseReturnValue(object);
}

__attribute__((noinline)) static id retained(id object) {
    __attribute__((musttail)) return objc_retainAutoreleasedReturnValue(object);
}

int main(void) {
    void *pool = objc_autoreleasePoolPush();
    id object = retained(returned(class_createInstance(objc_getClass("Object"), 0)));
    CHECK(objc_arc_autorelease_count_np() == 1 && object_getRetainCount_np(object) == 2);
    objc_release(object);
    objc_autoreleasePoolPop(pool);
}
