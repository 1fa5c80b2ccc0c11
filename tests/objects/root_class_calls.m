// GNUstep's calls for root classes use the runtime's count, and send no counting message.
#include "support/tracked.h"
#include "support/weak_slots.h"

@interface NeverSent : Tracked
@end
@implementation NeverSent
- (instancetype)retain {
    abort();
}
- (oneway void)release {
    abort();
}
- (void)dealloc {
    CHECK(count_of(self) == 0);
    [super dealloc];
}
@end

static void check_no_messages(void) {
    id object = [NeverSent new];
    CHECK(objc_retain_fast_np(object) == object && count_of(object) == 2);
    objc_release_fast_np(object);
    CHECK(count_of(object) == 1 && living == 1);
    objc_release_fast_np(object);
    CHECK(living == 0);
}

static void check_caller_deallocates(void) {
    id object = [[Tracked new] retain], weak;
    objc_initWeak(&weak, object);
    CHECK(!objc_release_fast_no_destroy_np(object));
    CHECK(!objc_delete_weak_refs(object) && refers_to(&weak, object));
    CHECK(objc_release_fast_no_destroy_np(object));
    CHECK(is_alive(object) && count_of(object) == 0 && refers_to(&weak, nil));
    CHECK(objc_delete_weak_refs(object));
    [object dealloc];
    CHECK(living == 0);
    objc_destroyWeak(&weak);
}

int main(void) {
    check_no_messages();
    check_caller_deallocates();
}
