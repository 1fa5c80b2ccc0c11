// A weak variable given self during -dealloc reads nil, with or without earlier weak references.
#include "support/tracked.h"

static __weak id late;

// Out of line, or the optimiser answers a load with the value just stored and skips the runtime.
__attribute__((noinline)) static bool is_nil(__weak id *variable) { return *variable == nil; }

@interface Dying : Tracked
@end
@implementation Dying
- (void)dealloc {
    __weak id local = self;
    late = self;
    CHECK(is_nil(&local) && is_nil(&late));
}
@end

static void check_with(bool has_earlier_reference) {
    __attribute__((objc_precise_lifetime)) id object = [Dying new];
    __weak id earlier = has_earlier_reference ? object : nil;
    object = nil;
    CHECK(living == 0 && is_nil(&late) && is_nil(&earlier));

    // The next object takes the dead one's address.
    object = [Dying new];
    __weak id successor = object;
    CHECK(successor == object && is_nil(&late) && is_nil(&earlier));
}

int main(void) {
    check_with(false);
    check_with(true);
}
