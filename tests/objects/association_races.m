// A reader that races an atomic replacement never sees a freed value.
#include "support/self_counting.h"
#include "support/workers.h"

static char key;

static void replace(id owner, Class cls, objc_AssociationPolicy policy) {
    id value = [cls new];
    objc_setAssociatedObject(owner, &key, value, policy);
    [value release];
}

static void check_race(id owner, Class cls, objc_AssociationPolicy policy) {
    replace(owner, cls, policy);
    in_parallel(4, ^(int index) {
        for (long i = scaled(20000, 2000000); i--;) {
            @autoreleasepool {
                if (index % 2) replace(owner, cls, policy);
                CHECK(is_alive(objc_getAssociatedObject(owner, &key)));
            }
        }
    });
    CHECK(living == 1);
    objc_removeAssociatedObjects(owner);
    CHECK(living == 0);
}

int main(void) {
    check_race([NSObject new], [Tracked class], OBJC_ASSOCIATION_RETAIN);
    check_race([NSObject new], [Tracked class], OBJC_ASSOCIATION_COPY);
    check_race([NSObject new], [SelfCounting class], OBJC_ASSOCIATION_RETAIN);
    check_race([NSObject class], [Tracked class], OBJC_ASSOCIATION_RETAIN);
}
