// While objc_proxy_lookup is set it alone resolves and redirects, and the forwarding hook gets the
// caller's typed selector and may throw.
#include "events.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>

@protocol Missing
- (long)added;
- (long)forwarded:(double)value;
- (long)refused;
@end

CONSTANT_METHOD(added, 1)
CONSTANT_METHOD(forwarded, 2)

@interface Proxy : NSObject
@end
@implementation Proxy
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("resolve");
    return NO;
}
- (id)forwardingTargetForSelector:(SEL)selector {
    note("target");
    return nil;
}
@end

@interface Target : NSObject
@end
@implementation Target
- (id)receiver {
    return self;
}
@end

static id target;

static id look_up_proxy(id receiver, SEL selector) {
    note("proxy");
    if (sel_isEqual(selector, @selector(receiver))) return target;
    if (!sel_isEqual(selector, @selector(added))) return nil;
    class_addMethod(object_getClass(receiver), selector, (IMP)added, LONG_METHOD_TYPES);
    return receiver;
}

static IMP forward(id receiver, SEL selector) {
    note("forward");
    if (sel_isEqual(selector, @selector(refused))) @throw receiver;
    CHECK_TEXT(sel_getType_np(selector), "q24@0:8d16");
    return (IMP)forwarded;
}

int main(void) {
    id proxy = [Proxy new];
    target = [Target new];
    objc_proxy_lookup = look_up_proxy;
    __objc_msg_forward2 = forward;

    CHECK([proxy added] == 1 && [proxy added] == 1 && events_were("proxy"));
    for (int round = 0; round < 2; round++) {
        CHECK([proxy receiver] == target && events_were("proxy"));
        CHECK([proxy forwarded:1] == 2 && events_were("proxy forward"));
        @try {
            [proxy refused];
        } @catch (Proxy *thrown) {
            note("caught");
        }
        CHECK(events_were("proxy forward caught"));
    }
}
