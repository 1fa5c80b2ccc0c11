#import <Foundation/NSDate.h>

@protocol NSLocking
- (void)lock;
- (void)unlock;
@end

OBJC_PUBLIC
@interface NSLock : NSObject<NSLocking>
- (BOOL)tryLock;
- (BOOL)lockBeforeDate:(NSDate *)limit;
@property(copy) NSString *name;
@end

OBJC_PUBLIC
@interface NSRecursiveLock : NSObject<NSLocking>
- (BOOL)tryLock;
- (BOOL)lockBeforeDate:(NSDate *)limit;
@property(copy) NSString *name;
@end

// A wait may end with no signal, so test what is waited for in a loop.
OBJC_PUBLIC
@interface NSCondition : NSObject<NSLocking>
- (void)wait;
- (BOOL)waitUntilDate:(NSDate *)limit;
- (void)signal;
- (void)broadcast;
@property(copy) NSString *name;
@end
