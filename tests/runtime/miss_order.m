// A missing method is resolved, else sent to the forwarding target, else given to the hooks.
#include "events.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>

typedef struct {
    id receiver;
    long values[3];
} Large;

CONSTANT_METHOD(resolved, 1)
CONSTANT_METHOD(hooked, 3)
CONSTANT_METHOD(slotted, 4)

@interface Target : NSObject
@end
@implementation Target
- (id)receiver {
    return self;
}
- (Large)large:(long)value {
    return (Large){self, {0, 0, value}};
}
@end

static Target *target;

static BOOL resolve(Class cls, SEL selector) {
    return sel_isEqual(selector, @selector(resolved)) &&
           class_addMethod(cls, selector, (IMP)resolved, LONG_METHOD_TYPES);
}

@interface Lazy : NSObject
@end
@implementation Lazy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("resolve");
    return resolve(self, selector);
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    note("resolve-class");
    return resolve(object_getClass(self), selector);
}
- (id)forwardingTargetForSelector:(SEL)selector {
    note("target");
    if (sel_isEqual(selector, @selector(slotted))) return self;
    return [target respondsToSelector:selector] ? target : nil;
}
+ (id)forwardingTargetForSelector:(SEL)selector {
    note("class-target");
    return target;
}
@end

static IMP forward2(id receiver, SEL selector) {
    note("forward2");
    return sel_isEqual(selector, @selector(hooked)) ? (IMP)hooked : NULL;
}

static struct objc_slot *forward3(id receiver, SEL selector) {
    note("forward3");
    static struct objc_slot slot = {.method = (IMP)slotted};
    return &slot;
}

int main(void) {
    target = [Target new];
    id lazy = [Lazy new], cls = [Lazy class];
    __objc_msg_forward2 = forward2;
    __objc_msg_forward3 = forward3;

    CHECK(send_long(lazy, @selector(resolved)) == 1 && events_were("resolve"));
    CHECK(send_long(lazy, @selector(resolved)) == 1 && events_were(""));
    CHECK(send_long(cls, @selector(resolved)) == 1 && events_were("resolve-class"));
    CHECK([cls receiver] == target && events_were("resolve-class class-target"));

    // Nothing but a resolved method is remembered.
    for (int round = 0; round < 2; round++) {
        CHECK([lazy receiver] == target && events_were("resolve target"));
        Large large = [lazy large:5];
        CHECK(large.receiver == target && large.values[2] == 5 && events_were("resolve target"));
        CHECK(send_long(lazy, @selector(hooked)) == 3 && events_were("resolve target forward2"));
        CHECK(send_long(lazy, @selector(slotted)) == 4);
        CHECK(events_were("resolve target forward2 forward3"));
    }

    id receiver = lazy;
    IMP imp = objc_msg_lookup2(&receiver, @selector(receiver));
    CHECK(receiver == target && imp == [target methodForSelector:@selector(receiver)]);
    // objc_msg_lookup cannot replace the receiver, yet its answer must run on the target.
    CHECK(AS(id, objc_msg_lookup(lazy, @selector(receiver)))(lazy, @selector(receiver)) == target);
}
