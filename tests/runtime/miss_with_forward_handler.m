// The functions given to objc_setForwardHandler run in place of a missing method.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>

typedef struct {
    id receiver;
    long values[3];
} Large;

@protocol Missing
- (long)integer:(long)value;
- (Large)large:(long)value;
@end

static long forward(id self, SEL selector, long value) {
    CHECK(sel_isEqual(selector, @selector(integer:)));
    return value + 1;
}

static Large forward_large(id self, SEL selector, long value) {
    CHECK(sel_isEqual(selector, @selector(large:)));
    return (Large){self, {0, 0, value}};
}

CONSTANT_METHOD(hooked, -1)
static IMP hook(id receiver, SEL selector) { return (IMP)hooked; }

int main(void) {
    objc_setForwardHandler(forward, forward_large);
    Class cls = [NSObject class];
    id object = [cls new];
    CHECK([object integer:1] == 2);
    CHECK([object large:3].receiver == object && [object large:3].values[2] == 3);

    // With an untyped selector, only the choice of function tells how the result travels.
    SEL integer = @selector(integer:), large = @selector(large:);
    CHECK(AS(Large, objc_msgSend_stret, long)(object, large, 4).values[2] == 4);
    CHECK(AS(long, class_getMethodImplementation(cls, integer), long)(object, integer, 5) == 6);
    IMP imp = class_getMethodImplementation_stret(cls, large);
    CHECK(AS(Large, imp, long)(object, large, 7).values[2] == 7);
    CHECK(!class_respondsToSelector(cls, integer));

    __objc_msg_forward2 = hook;
    CHECK([object integer:1] == -1);
}
