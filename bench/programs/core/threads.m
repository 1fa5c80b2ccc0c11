#include "rows.h"

#if __has_feature(objc_arc)
#define AUTORELEASING __autoreleasing
#else
#define AUTORELEASING
#endif

// A count that one thread raises and another waits for.
@interface Counter : NSObject
@end

@implementation Counter {
    NSCondition *_changed;
    long _value;
}

- (instancetype)init {
    if ((self = [super init])) _changed = [NSCondition new];
    return self;
}

- (void)advance:(id)unused {
    [_changed lock];
    _value++;
    [_changed signal];
    [_changed unlock];
}

- (long)waitFor:(long)value {
    [_changed lock];
    while (_value < value) [_changed wait];
    [_changed unlock];
    return value;
}

- (void)answer:(NSNumber *)turns {
    for (long i = 0, count = turns.longValue; i < count; i++) {
        [self waitFor:2 * i + 1];
        [self advance:nil];
    }
}
@end

static long start_and_wait(void) {
    Counter *counter = [Counter new];
    [[[NSThread alloc] initWithTarget:counter selector:@selector(advance:) object:nil] start];
    return [counter waitFor:1];
}

// Uncontended, in a process that has had a second thread.
SINGLE(lock, 2000000) {
    NSLock *guard = [NSLock new];
    start_and_wait();
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) {
            [guard lock];
            sum += i;
            [guard unlock];
        }
        return sum;
    });
}

// An operation wakes another thread and waits for its answer.
SINGLE(condition, 2000) {
    time_whole(size, ^{
        Counter *counter = [Counter new];
        [NSThread detachNewThreadSelector:@selector(answer:) toTarget:counter withObject:@(size)];
        long sum = 0;
        for (long i = 0; i < size; i++) {
            [counter advance:nil];
            sum += [counter waitFor:2 * i + 2];
        }
        return sum;
    });
}

SINGLE(thread_start, 400) {
    time_slices(size, ^(long from, long to) {
        long sum = 0;
        for (long i = from; i < to; i++) sum += start_and_wait();
        return sum;
    });
}

// One pool, and that many temporary objects in it.
SIZED(autorelease_pool, 500000) {
    time_whole(size, ^{
        long sum = 0;
        @autoreleasepool {
            for (long i = 0; i < size; i++) {
                AUTORELEASING NSObject *temporary = [NSObject new];
                sum += temporary != nil;
            }
        }
        return sum;
    });
}
