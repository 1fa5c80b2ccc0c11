// Every counting call leaves nil, classes, tagged pointers and global blocks as they are.
#include "support/tagged.h"
#include "support/tracked.h"

static void check_is_left_alone(id object) {
    Class cls = object_getClass(object);
    id (*const calls[])(id) = {objc_retain,
                               objc_retain_fast_np,
                               objc_autorelease,
                               objc_retainAutorelease,
                               objc_autoreleaseReturnValue,
                               objc_retainAutoreleaseReturnValue,
                               objc_retainAutoreleasedReturnValue,
                               objc_unsafeClaimAutoreleasedReturnValue};
    @autoreleasepool {
        for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) CHECK(calls[i](object) == object);
    }
    for (int i = 0; i < 10; i++) {
        objc_release(object);
        objc_release_fast_np(object);
        CHECK(!objc_release_fast_no_destroy_np(object));
    }
    id slot = nil;
    objc_storeStrong(&slot, object);
    CHECK(slot == object);
    objc_storeStrong(&slot, nil);
    CHECK(object_getClass(object) == cls && pooled() == 0);
}

int main(void) {
    check_is_left_alone(nil);
    check_is_left_alone([Tracked class]);
    check_is_left_alone(object_getClass([Tracked class]));
    check_is_left_alone(tagged(7));
    check_is_left_alone(tagged(-7));
    check_is_left_alone(@protocol(NSCopying));
    check_is_left_alone(^{
    });
    CHECK(objc_retainBlock(nil) == nil);
}
