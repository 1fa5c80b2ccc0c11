// A pointer with low bits set is an object of the class registered for those bits.
#include "check.h"
#include "support/send.h"
#define IMPLEMENT_PLAIN_ROOT
#include "support/plain_root.h"
#include <objc/objc-arc.h>

typedef struct {
    long values[4];
} Large;

static int initializations;

@interface Small : PlainRoot
@end
@implementation Small
+ (void)initialize {
    initializations++;
}
- (long)value {
    return (intptr_t)self >> OBJC_SMALL_OBJECT_SHIFT;
}
- (Large)large {
    return (Large){{0, 0, 0, [self value]}};
}
- (long double)real {
    return [self value];
}
@end

@interface Negated : Small
@end
@implementation Negated
- (long)value {
    return -[super value];
}
@end

static id tagged(uintptr_t value, uintptr_t tag) {
    return (id)(value << OBJC_SMALL_OBJECT_SHIFT | tag);
}

int main(void) {
    Class small = objc_getClass("Small"), negated = objc_getClass("Negated");
    CHECK(!objc_registerSmallObjectClass_np(small, 0) &&
          !objc_registerSmallObjectClass_np(small, 8));
    for (uintptr_t tag = 1; tag <= 7; tag++)
        CHECK(objc_registerSmallObjectClass_np(tag % 2 ? small : negated, tag));
    CHECK(!objc_registerSmallObjectClass_np(negated, 1));

    for (uintptr_t tag = 1; tag <= 7; tag++) {
        id object = tagged(99, tag);
        long expected = tag % 2 ? 99 : -99;
        CHECK([object value] == expected && [object real] == expected);
        CHECK([object large].values[3] == expected);
        CHECK(AS(long, objc_msg_lookup(object, @selector(value)))(object, @selector(value)) ==
              expected);
        CHECK(object_getClass(object) == (tag % 2 ? small : negated) && !object_isClass(object));
        CHECK([object isKindOfClass:small] && [tagged(0, tag) value] == 0);
        @autoreleasepool {
            CHECK([[object retain] autorelease] == object && objc_retain(object) == object);
            objc_release(object);
            [object release];
        }
    }
    CHECK(initializations == 2);
}
