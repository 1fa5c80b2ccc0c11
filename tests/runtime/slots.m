// Slots give a method to callers with caches of their own, and the version says when to drop them.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>

@interface Base : NSObject
@end
@implementation Base
- (long)value {
    return 1;
}
@end

@interface Heir : Base
@end
@implementation Heir
@end

CONSTANT_METHOD(second, 2)
CONSTANT_METHOD(third, 3)
static IMP forward(id receiver, SEL selector) { return (IMP)third; }

int main(void) {
    id heir = [Heir new];
    SEL value = @selector(value);
    Method method = class_getInstanceMethod([Base class], value);
    IMP first = method_getImplementation(method);

    struct objc_slot *slot = objc_get_slot([Heir class], value);
    CHECK(slot->method == first && sel_isEqual(slot->selector, value));
    CHECK_TEXT(slot->types, LONG_METHOD_TYPES);
    CHECK(objc_msg_lookup_sender(&heir, value, nil)->method == first);

    uint64_t version = 0;
    CHECK((Method)objc_get_slot2([Heir class], value, NULL) == method);
    CHECK(objc_get_slot2([Heir class], value, &version)->method == first);
    CHECK(version != 0 && version == objc_method_cache_version);

    class_addMethod([Heir class], value, (IMP)second, LONG_METHOD_TYPES);
    CHECK(version != objc_method_cache_version);
    CHECK(objc_slot_lookup_version(&heir, value, &version)->method == (IMP)second);
    CHECK(version == objc_method_cache_version);
    method_setImplementation(method, (IMP)third);
    CHECK(version != objc_method_cache_version);

    SEL missing = @selector(missing);
    CHECK(!objc_get_slot2([Heir class], missing, NULL) && !objc_get_slot([Heir class], missing));
    __objc_msg_forward2 = forward;
    CHECK(objc_slot_lookup_version(&heir, missing, &version)->method == (IMP)third && version == 0);
}
