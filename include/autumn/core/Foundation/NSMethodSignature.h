#import <Foundation/NSObject.h>

OBJC_PUBLIC
@interface NSMethodSignature : NSObject
+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types;
// The receiver and the selector are the first two arguments.
@property(readonly) NSUInteger numberOfArguments;
- (const char *)getArgumentTypeAtIndex:(NSUInteger)index NS_RETURNS_INNER_POINTER;
@property(readonly) const char *methodReturnType NS_RETURNS_INNER_POINTER;
@property(readonly) NSUInteger methodReturnLength;
@property(readonly) NSUInteger frameLength;
- (BOOL)isOneway;
@end
