// The root class. It behaves as Cocoa's does.
#import <Foundation/NSObjCRuntime.h>

@class NSInvocation, NSMethodSignature;

@protocol NSObject
@property(readonly) NSUInteger hash;
@property(readonly) Class superclass;
@property(readonly, copy) NSString *description;
- (BOOL)isEqual:(id)other;
- (Class)class;
- (instancetype)self;
- (BOOL)isProxy;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;
- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)object;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;
- (instancetype)retain;
- (oneway void)release;
- (instancetype)autorelease;
- (NSUInteger)retainCount;
@optional
@property(readonly, copy) NSString *debugDescription;
@end

@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

OBJC_PUBLIC OBJC_ROOT_CLASS @interface NSObject<NSObject> { Class isa; }

+ (void)initialize;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(NSZone *)zone;
+ (instancetype)new;
- (instancetype)init;
- (void)dealloc;

- (id)copy;
- (id)mutableCopy;

+ (Class)class;
+ (Class)superclass;
+ (NSString *)description;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;

+ (BOOL)resolveClassMethod:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
// Raises NSInvalidArgumentException.
- (void)doesNotRecognizeSelector:(SEL)selector;

// Override this to return NO in a class whose instances must have no weak references.
- (BOOL)allowsWeakReference;
// A class that keeps its own count overrides this to retain, or to return NO once it is dying.
- (BOOL)retainWeakReference;

@end

@interface NSObject (Finalization)
// Under the collector, this is sent in place of -dealloc if a class overrides it.
- (void)finalize;
@end

// These move ownership between Core Foundation and Objective-C, in every memory mode.
#if __has_feature(objc_arc)
static inline CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
    return (__bridge_retained CFTypeRef)object;
}
static inline id CFBridgingRelease(CFTypeRef CF_CONSUMED object) {
    return (__bridge_transfer id)object;
}
#else
static inline CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
    return object ? CFRetain(object) : NULL;
}
static inline id CFBridgingRelease(CFTypeRef CF_CONSUMED object) {
    return object ? (id)CFAutorelease(object) : nil;
}
#endif
