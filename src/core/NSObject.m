#import <Foundation/NSObject.h>

#import <autumn/debug.h>
#import <objc/objc-arc.h>

BOOL objc_create_block_classes_as_subclasses_of(Class root);

// As in Cocoa, asking about a method gives the class its chance to add one.
static BOOL instancesRespond(Class cls, SEL selector) {
    if (!selector) return NO;
    if (!class_respondsToSelector(cls, selector)) [cls resolveInstanceMethod:selector];
    return class_respondsToSelector(cls, selector);
}

static BOOL descendsFrom(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = class_getSuperclass(cls);
    return cls != Nil;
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
    objc_create_block_classes_as_subclasses_of(self);
    // The collector spares instances whose -finalize is this very function.
    Method trivial = class_getInstanceMethod(self, @selector(_trivialFinalize));
    class_addMethod(self, @selector(finalize), method_getImplementation(trivial),
                    method_getTypeEncoding(trivial));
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
    return descendsFrom(self, cls);
}

+ (BOOL)isKindOfClass:(Class)cls {
    return descendsFrom(object_getClass(self), cls);
}

- (BOOL)isKindOfClass:(Class)cls {
    return descendsFrom([self class], cls);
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

#pragma mark Messages

+ (BOOL)instancesRespondToSelector:(SEL)selector {
    return instancesRespond(self, selector);
}

- (BOOL)respondsToSelector:(SEL)selector {
    return instancesRespond(object_getClass(self), selector);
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

- (void)doesNotRecognizeSelector:(SEL)selector {
    autumn_unrecognised_selector(self, selector);
}

@end
