// retain, release, autorelease, retainCount and dealloc do nothing, even if they are overridden and
// however they are sent.
#include "support/nodes.h"

#include <objc/message.h>
#include <objc/objc-arc.h>

static int calls;

@interface Overriding : Mortal
@end
@implementation Overriding
- (id)retain {
    calls++;
    return nil;
}
- (oneway void)release {
    calls++;
}
- (id)autorelease {
    calls++;
    return nil;
}
- (NSUInteger)retainCount {
    return ++calls;
}
- (void)dealloc {
    calls++;
    [super dealloc];
}
@end

@interface CallsSuper : Overriding
@end
@implementation CallsSuper
- (id)self {
    [super release];
    [super dealloc];
    return [super retain];
}
@end

static id added(id self, SEL selector) {
    calls++;
    return nil;
}

static void send_dynamically(id object, const char *name, bool gives_self) {
    SEL selector = sel_registerName(name);
    id (*const functions[])(id, SEL) = {
        (id(*)(id, SEL))objc_msgSend,
        (id(*)(id, SEL))objc_msg_lookup(object, selector),
        (id(*)(id, SEL))[object methodForSelector:selector],
        (id(*)(id, SEL))class_getMethodImplementation([object class], selector),
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        CHECK(functions[i](object, selector) == object || !gives_self);
    CHECK([object performSelector:selector] == object || !gives_self);
}

static void count_in_every_way(id object) {
    @autoreleasepool {
        NSUInteger count = [object retainCount];
        CHECK([object retain] == object && [object autorelease] == object);
        CHECK([object retainCount] == count && [object self] == object);
        CHECK(objc_retain(object) == object && objc_autorelease(object) == object);
        for (int i = 0; i < 5; i++) [object release], objc_release(object);
        [object dealloc];
        object_dispose(object);
        send_dynamically(object, "retain", true);
        send_dynamically(object, "autorelease", true);
        send_dynamically(object, "release", false);
        send_dynamically(object, "retainCount", false);
        send_dynamically(object, "dealloc", false);
    }
    CHECK(deaths() == 0 && is_alive(object, 1) && calls == 0);
}

static void check_class(Class cls) {
    // Neither a retain nor a pool keeps the object.
    @autoreleasepool {
        wiping(^{
            id object = new_node(cls, 1);
            count_in_every_way(object);
            [[[object retain] retain] autorelease];
        });
        CHECK(deaths() == 1 && calls == 0);
    }
}

int main(void) {
    check_class([Mortal class]);
    check_class([Overriding class]);
    check_class([CallsSuper class]);
    class_replaceMethod([Mortal class], @selector(retain), (IMP)added, "@@:");
    check_class([Mortal class]);
}
