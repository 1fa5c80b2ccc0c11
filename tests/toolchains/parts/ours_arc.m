// Subclasses, counts, catches and calls what theirs.m supplies.
#include "theirs.h"

#include "check.h"

@interface Leaf : Root
@property int extra;
@end

@implementation Leaf
- (int)value {
    return [super value] + _extra;
}
@end

static void use_leaf(int extra) {
    Leaf *leaf = [Leaf autoreleased];
    leaf.extra = extra;
    CHECK([leaf doubledValue] == 2 * (1 + extra) &&[leaf valueLater]() == 1 + extra);
    id caught = nil;
    @try {
        [[Root autoreleased] value];
        [leaf throwSelf];
    } @catch (Leaf *thrown) {
        caught = thrown;
    }
    CHECK(caught == leaf && roots_alive == 2);
}

int main(void) {
    for (int i = 0; i < 100; i++) {
        __weak id weak;
        @autoreleasepool {
            use_leaf(i);
            weak = [Leaf autoreleased];
            CHECK(weak != nil);
        }
        CHECK(weak == nil && roots_alive == 0);
    }
}
