#import <Foundation/NSObject.h>

NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_PUBLIC
@interface NSAutoreleasePool : NSObject
// Ends this pool and those made after it. Under the collector it collects if that is needed.
- (void)drain;
@end
