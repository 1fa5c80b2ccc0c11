// Weak variables, ivars, struct members and captures are nil before -dealloc starts.
#include "support/tracked.h"

typedef struct {
    __weak id weak;
    id strong;
} Pair;

static __weak id global;

@interface Node : Tracked
@property(weak) Node *parent;
@property Node *child;
@end
@implementation Node
- (void)dealloc {
    CHECK(global == nil && _child.parent == nil);
}
@end

int main(void) {
    __attribute__((objc_precise_lifetime)) Node *parent = [Node new];
    __weak id local = global = parent;
    __block __weak id shared = parent;
    Pair pair = {parent, [Tracked new]}, copy = pair;
    bool (^captures_are_set)(void) = ^bool {
        CHECK(local == shared && local == copy.weak);
        return local != nil;
    };
    @autoreleasepool {
        parent.child = [Node new];
        parent.child.parent = parent;
        CHECK(captures_are_set() && pair.weak == parent && parent.child.parent == parent);
    }
    parent = nil;
    CHECK(living == 1 && !local && !shared && !pair.weak && !captures_are_set());
}
