#import <Foundation/NSDate.h>

@class NSMutableDictionary<KeyType, ObjectType>;

// A subclass may override -main, which runs inside an autorelease pool.
OBJC_PUBLIC
@interface NSThread : NSObject
+ (void)detachNewThreadSelector:(SEL)selector toTarget:(id)target withObject:(id)argument;
#ifdef __BLOCKS__
+ (void)detachNewThreadWithBlock:(void (^)(void))block;
#endif
- (instancetype)initWithTarget:(id)target selector:(SEL)selector object:(id)argument;
#ifdef __BLOCKS__
- (instancetype)initWithBlock:(void (^)(void))block;
#endif
- (void)start;
- (void)main;
// Only sets the flag, which the thread may test.
- (void)cancel;

@property(class, readonly, retain) NSThread *currentThread;
@property(class, readonly, retain) NSThread *mainThread;
@property(class, readonly) BOOL isMainThread;
+ (BOOL)isMultiThreaded;
+ (void)sleepForTimeInterval:(NSTimeInterval)seconds;
+ (void)sleepUntilDate:(NSDate *)limit;
+ (void)exit;

@property(readonly) BOOL isMainThread;
@property(readonly, getter=isExecuting) BOOL executing;
@property(readonly, getter=isFinished) BOOL finished;
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, retain) NSMutableDictionary *threadDictionary;
@property(copy) NSString *name;
// Zero stands for the system's default. Set it before -start.
@property NSUInteger stackSize;
@end
