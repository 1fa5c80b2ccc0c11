#import <Foundation/NSMethodSignature.h>

OBJC_PUBLIC
@interface NSInvocation : NSObject
+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;
@property(readonly, retain) NSMethodSignature *methodSignature;

@property(assign) id target;
@property SEL selector;
- (void)getArgument:(void *)buffer atIndex:(NSInteger)index;
- (void)setArgument:(void *)value atIndex:(NSInteger)index;
- (void)getReturnValue:(void *)buffer;
- (void)setReturnValue:(void *)value;

// From then on it retains its target, result and object arguments, and copies blocks and C strings.
- (void)retainArguments;
@property(readonly) BOOL argumentsRetained;

- (void)invoke;
- (void)invokeWithTarget:(id)target;
@end
