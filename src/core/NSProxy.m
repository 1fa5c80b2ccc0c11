#include "core/core.h"

// A protocol's questions go to the real object too. Each has a signature that the proxy may not
// know.
static BOOL ask(NSProxy *self, SEL selector, void *argument) {
    NSInvocation *invocation = [NSInvocation
        invocationWithMethodSignature:[NSObject instanceMethodSignatureForSelector:selector]];
    [invocation setTarget:self];
    [invocation setSelector:selector];
    [invocation setArgument:&argument atIndex:2];
    [self forwardInvocation:invocation];
    BOOL answer;
    [invocation getReturnValue:&answer];
    return answer;
}

static void borrow(Class to, Class from, const char *const *names) {
    for (; *names; names++) {
        Method method = class_getInstanceMethod(from, sel_registerName(*names));
        class_addMethod(to, method_getName(method), method_getImplementation(method),
                        method_getTypeEncoding(method));
    }
}

#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wincomplete-implementation"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"

@implementation NSProxy

// What a proxy does for itself is what any object does.
+ (void)load {
    static const char *const for_instances[] = {"_ARCCompliantRetainRelease",
                                                "_plainWeakReferences",
                                                "_trivialFinalize",
                                                "retain",
                                                "release",
                                                "autorelease",
                                                "retainCount",
                                                "allowsWeakReference",
                                                "retainWeakReference",
                                                "dealloc",
                                                "self",
                                                "hash",
                                                "isEqual:",
                                                "class",
                                                "superclass",
                                                "description",
                                                "debugDescription",
                                                "performSelector:",
                                                "performSelector:withObject:",
                                                "performSelector:withObject:withObject:",
                                                "doesNotRecognizeSelector:",
                                                NULL};
    static const char *const for_classes[] = {"alloc",
                                              "allocWithZone:",
                                              "class",
                                              "superclass",
                                              "description",
                                              "respondsToSelector:",
                                              "instancesRespondToSelector:",
                                              "isSubclassOfClass:",
                                              "isKindOfClass:",
                                              "isMemberOfClass:",
                                              "conformsToProtocol:",
                                              "methodSignatureForSelector:",
                                              "resolveClassMethod:",
                                              "resolveInstanceMethod:",
                                              NULL};
    Class model = objc_lookUpClass("NSObject");
    borrow(self, model, for_instances);
    borrow(object_getClass(self), object_getClass(model), for_classes);
    add_trivial_finalize(self);
}

- (BOOL)isProxy {
    return YES;
}

- (BOOL)isKindOfClass:(Class)cls {
    return ask(self, _cmd, cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
    return ask(self, _cmd, cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return ask(self, _cmd, protocol);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return ask(self, _cmd, selector);
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    raise_abstract(self, __func__);
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    raise_abstract(self, __func__);
}

@end
