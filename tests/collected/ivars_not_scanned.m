// An ivar that cannot hold a pointer keeps nothing alive, even if its bits are an object's address.
#include "support/nodes.h"

@interface Numbers : NSObject {
  @public
    double real;
    id between;
    unsigned low, high;
    SEL selector;
    float floats[2];
    struct {
        double x, y;
    } point;
}
@end
@implementation Numbers
@end

@interface MoreNumbers : Numbers {
  @public
    double own;
}
@end
@implementation MoreNumbers
@end

static void check_ignored(const char *name) {
    Class cls = [MoreNumbers class];
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable(cls, name));
    CHECK(offset % sizeof(id) == 0);
    id (^new_owner)(void) = ^{
        return [cls new];
    };
    for_each_age(new_owner, ^(MoreNumbers *owner) {
        wiping(^{
            id lost = new_mortal(1);
            memcpy((char *)owner + offset, &lost, sizeof lost);
            owner->between = new_mortal(2);
        });
        CHECK(deaths() == 1);
        wiping(^{
            CHECK(is_alive(owner->between, 2));
            // What is left there would point to whichever object next has that address.
            memset((char *)owner + offset, 0, sizeof(id));
            owner->between = nil;
        });
        CHECK(deaths() == 1);
    });
}

int main(void) {
    const char *names[] = {"real", "low", "selector", "floats", "point", "own"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) check_ignored(names[i]);
}
