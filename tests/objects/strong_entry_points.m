// The ARC calls for strong references count as clang's specification says.
#include "support/tracked.h"

static id slot;

@interface Watcher : Tracked
@end
@implementation Watcher
- (void)dealloc {
    CHECK(slot != self);
    [super dealloc];
}
@end

@interface Parent : Tracked {
  @public
    id child;
}
@end
@implementation Parent
- (void)dealloc {
    [child release];
    [super dealloc];
}
@end

static void check_store_strong(void) {
    id object = [Watcher new];
    objc_storeStrong(&slot, object);
    CHECK(slot == object && count_of(object) == 2);
    objc_release(object);
    objc_storeStrong(&slot, object);
    CHECK(is_alive(object) && count_of(object) == 1);

    Parent *parent = [Parent new];
    id child = parent->child = [Tracked new];
    objc_storeStrong(&slot, parent);
    objc_release(parent);
    // Only the old value keeps the new one alive, so the retain has to come first.
    objc_storeStrong(&slot, child);
    CHECK(living == 1 && is_alive(child) && count_of(child) == 1);
    objc_storeStrong(&slot, nil);
    CHECK(slot == nil && living == 0);
}

static void check_autoreleasing_calls(void) {
    id object = [Tracked new];
    void *pool = objc_autoreleasePoolPush();
    CHECK(objc_autorelease(objc_retain(object)) == object && count_of(object) == 2);
    CHECK(objc_retainAutorelease(object) == object && count_of(object) == 3);
    CHECK(objc_autoreleaseReturnValue(objc_retain(object)) == object && count_of(object) == 4);
    CHECK(objc_retainAutoreleaseReturnValue(object) == object && count_of(object) == 5);
    objc_autorelease([Tracked new]);
    CHECK(pooled() == 5 && objc_arc_autorelease_count_for_object_np(object) == 4);
    objc_autoreleasePoolPop(pool);
    CHECK(pooled() == 0 && count_of(object) == 1 && living == 1);

    // With no hand-off under way, one is a retain and the other does nothing.
    CHECK(objc_retainAutoreleasedReturnValue(object) == object && count_of(object) == 2);
    CHECK(objc_unsafeClaimAutoreleasedReturnValue(object) == object && count_of(object) == 2);
    objc_release(object);
    objc_release(object);
    CHECK(living == 0);
}

int main(void) {
    check_store_strong();
    check_autoreleasing_calls();
}
