#import <Foundation/NSObject.h>

// A root class that forwards almost everything. A subclass supplies the last two methods.
OBJC_PUBLIC OBJC_ROOT_CLASS @interface NSProxy<NSObject> { Class isa; }
+ (id)alloc;
+ (id)allocWithZone:(NSZone *)zone;
+ (Class)class;
+ (BOOL)respondsToSelector:(SEL)selector;
- (void)dealloc;
- (void)finalize;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
@end
