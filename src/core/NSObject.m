#include "core/invoking.h"

BOOL objc_create_block_classes_as_subclasses_of(Class root);

// As in Cocoa, asking about a method gives the class its chance to add one.
static BOOL instances_respond(Class cls, SEL selector) {
    if (!selector) return NO;
    if (!class_respondsToSelector(cls, selector)) [cls resolveInstanceMethod:selector];
    return class_respondsToSelector(cls, selector);
}

// The collector spares instances whose -finalize is this very function.
void add_trivial_finalize(Class root) {
    Method trivial = class_getInstanceMethod(root, @selector(_trivialFinalize));
    class_addMethod(root, @selector(finalize), method_getImplementation(trivial),
                    method_getTypeEncoding(trivial));
}

@implementation NSObject

// Markers. They tell the runtime that it may skip this class's counting, allocation and weak
// reference methods, as long as no subclass overrides them.
- (void)_ARCCompliantRetainRelease {
}
+ (void)_TrivialAllocInit {
}
- (void)_plainWeakReferences {
}
- (void)_trivialFinalize {
}

+ (void)load {
    core_start();
    objc_create_block_classes_as_subclasses_of(self);
    add_trivial_finalize(self);
}

+ (void)initialize {
}

#pragma mark Life

+ (instancetype)alloc {
    // Written out, because the compiler would turn this send into a call that may skip it.
    return ((id(*)(Class, SEL, NSZone *))(void *)objc_msgSend)(self, @selector(allocWithZone:),
                                                               NULL);
}

+ (instancetype)allocWithZone:(NSZone *)zone {
    return class_createInstance(self, 0);
}

+ (instancetype)new {
    return [[self alloc] init];
}

- (instancetype)init {
    return self;
}

- (void)dealloc {
    object_dispose(self);
}

- (id)copy {
    return [(id<NSCopying>)self copyWithZone:NULL];
}

- (id)mutableCopy {
    return [(id<NSMutableCopying>)self mutableCopyWithZone:NULL];
}

+ (id)copyWithZone:(NSZone *)zone {
    return self;
}

+ (id)mutableCopyWithZone:(NSZone *)zone {
    return self;
}

#pragma mark Counts

- (instancetype)retain {
    return objc_retain_fast_np(self);
}

- (oneway void)release {
    objc_release_fast_np(self);
}

- (instancetype)autorelease {
    return objc_autorelease_fast_np(self);
}

- (NSUInteger)retainCount {
    return object_getRetainCount_np(self);
}

- (BOOL)allowsWeakReference {
    return YES;
}

// The runtime holds a reference of its own while it asks, so the count cannot reach zero here.
- (BOOL)retainWeakReference {
    return [self retainCount] > 0 && [self retain];
}

#pragma mark Identity

- (instancetype)self {
    return self;
}

- (NSUInteger)hash {
    return (NSUInteger)self;
}

- (BOOL)isEqual:(id)other {
    return self == other;
}

- (BOOL)isProxy {
    return NO;
}

+ (Class)class {
    return self;
}

- (Class)class {
    return object_getClass(self);
}

+ (Class)superclass {
    return class_getSuperclass(self);
}

- (Class)superclass {
    return class_getSuperclass([self class]);
}

+ (BOOL)isSubclassOfClass:(Class)cls {
    return descends_from(self, cls);
}

+ (BOOL)isKindOfClass:(Class)cls {
    return descends_from(object_getClass(self), cls);
}

- (BOOL)isKindOfClass:(Class)cls {
    return descends_from([self class], cls);
}

+ (BOOL)isMemberOfClass:(Class)cls {
    return object_getClass(self) == cls;
}

- (BOOL)isMemberOfClass:(Class)cls {
    return [self class] == cls;
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
    return class_conformsToProtocol(self, protocol);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
    return class_conformsToProtocol([self class], protocol);
}

+ (NSString *)description {
    return NSStringFromClass(self);
}

- (NSString *)description {
    return [NSString stringWithFormat:@"<%s: %p>", class_getName([self class]), self];
}

- (NSString *)debugDescription {
    return [self description];
}

#pragma mark Messages

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return instances_respond(self, selector);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return instances_respond(object_getClass(self), selector);
}

+ (BOOL)respondsToSelector:(SEL)selector {
    if (!selector) return NO;
    if (!class_getClassMethod(self, selector)) [self resolveClassMethod:selector];
    return class_getClassMethod(self, selector) != NULL;
}

+ (IMP)instanceMethodForSelector:(SEL)selector {
    return class_getMethodImplementation(self, selector);
}

- (IMP)methodForSelector:(SEL)selector {
    return selector ? objc_msg_lookup(self, selector) : NULL;
}

- (id)performSelector:(SEL)selector {
    return [self performSelector:selector withObject:nil withObject:nil];
}

- (id)performSelector:(SEL)selector withObject:(id)object {
    return [self performSelector:selector withObject:object withObject:nil];
}

// A method ignores the argument registers that it does not use.
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
    if (!selector) [self doesNotRecognizeSelector:selector];
    return ((id(*)(id, SEL, id, id))(void *)objc_msgSend)(self, selector, first, second);
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    return NO;
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return NO;
}

- (id)forwardingTargetForSelector:(SEL)selector {
    return nil;
}

+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector {
    return instances_respond(self, selector) ? signature_in_class(self, selector) : nil;
}

+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [self respondsToSelector:selector] ? signature_in_class(object_getClass(self), selector)
                                              : nil;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    Class cls = object_getClass(self);
    return signature_in_class(cls, selector)
               ?: instances_respond(cls, selector) ? signature_in_class(cls, selector)
                                                   : nil;
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    [self doesNotRecognizeSelector:[invocation selector]];
}

- (void)doesNotRecognizeSelector:(SEL)selector {
    raise_unrecognized(self, selector);
}

@end
