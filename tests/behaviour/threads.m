// NSThread, the locks and NSCondition.
#include "support/behaviour.h"

#include <pthread.h>

#define AWAIT(...)                                                                                 \
    for (int tries = 0; !(__VA_ARGS__); tries++) {                                                 \
        CHECK(tries < 30000);                                                                      \
        usleep(1000);                                                                              \
    }

static _Atomic int done;

@interface Job : NSThread
@end
@implementation Job
- (void)main {
    EXPECT([NSThread currentThread] == self);
    done += item(1)->number;
}
+ (void)add:(Item *)amount {
    @autoreleasepool {
        EXPECT(![NSThread isMainThread] && !amount->is_dead);
        done += amount->number;
    }
}
@end

static NSThread *thread_for(void (^body)(void)) {
    return AUTO([[NSThread alloc] initWithBlock:^{
        @autoreleasepool {
            body();
        }
    }]);
}

static void in_threads(int count, void (^body)(void)) {
    NSMutableArray *threads = [NSMutableArray array];
    for (int i = 0; i < count; i++) [threads addObject:thread_for(body)];
    [threads makeObjectsPerformSelector:@selector(start)];
    for (NSThread *thread in threads) AWAIT([thread isFinished]);
}

static NSDate *soon(void) { return [NSDate dateWithTimeIntervalSinceNow:0.02]; }

static void check_main_thread(void) {
    NSThread *thread = [NSThread currentThread];
    EXPECT(thread == [NSThread mainThread] && [NSThread isMainThread] && [thread isMainThread]);
    EXPECT([thread isExecuting] && ![thread isFinished] && ![NSThread isMultiThreaded]);
    [thread threadDictionary][@"key"] = @1;
    let_garbage_die();
    SAME([[NSThread currentThread] threadDictionary][@"key"], @1);
    NSDate *limit = soon();
    [NSThread sleepUntilDate:limit];
    EXPECT([limit timeIntervalSinceNow] < 0.001);
    [NSThread sleepForTimeInterval:0.02];
    [NSThread sleepForTimeInterval:-1];
    EXPECT([limit timeIntervalSinceNow] < -0.018);
}

static void check_starting(void) {
    scoped(^{
        [NSThread detachNewThreadSelector:@selector(add:) toTarget:[Job class] withObject:item(10)];
        [NSThread detachNewThreadWithBlock:^{
            done += 100;
        }];
        [AUTO([[NSThread alloc] initWithTarget:[Job class]
                                      selector:@selector(add:)
                                        object:item(1000)]) start];
        [(Job *)AUTO([Job new]) start];
    });
    AWAIT(done == 1111);
    EXPECT([NSThread isMultiThreaded]);
    AWAIT(survivors() == 0);
}

static void check_states(void) {
    static _Atomic bool is_running;
    NSThread *thread = thread_for(^{
        NSThread *current = [NSThread currentThread];
        EXPECT(![current isMainThread] && [[NSThread mainThread] isMainThread]);
        EXPECT(![current threadDictionary][@"key"]);
        SAME([current name], @"a name of more than fifteen bytes");
        pthread_attr_t attributes;
        size_t size = 0;
        CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
        pthread_attr_getstacksize(&attributes, &size);
        pthread_attr_destroy(&attributes);
        EXPECT(size >= 32 << 20);
        is_running = true;
        AWAIT([current isCancelled]);
    });
    [thread setName:@"a name of more than fifteen bytes"];
    [thread setStackSize:32 << 20];
    EXPECT(![thread isExecuting] && ![thread isFinished] && [thread stackSize] == 32 << 20);
    [thread start];
    AWAIT(is_running);
    EXPECT([thread isExecuting] && ![thread isFinished] && ![thread isCancelled]);
    [thread cancel];
    AWAIT([thread isFinished]);
    EXPECT(![thread isExecuting] && [thread isCancelled]);
}

static void check_exit(void) {
    done = 0;
    in_threads(1, ^{
        done = 1;
        [NSThread exit];
        done = 2;
    });
    EXPECT(done == 1);
}

static void *run_foreign(void *unused) {
    @autoreleasepool {
        NSThread *thread = [NSThread currentThread];
        EXPECT(thread && thread == [NSThread currentThread] && ![thread isMainThread]);
        [thread threadDictionary][@"key"] = item(1);
    }
    return NULL;
}

static void check_foreign_thread(void) {
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, run_foreign, NULL) && !pthread_join(thread, NULL));
    EXPECT(survivors() == 0);
}

static void check_exclusion(void) {
    for (Class cls in @[ [NSLock class], [NSRecursiveLock class], [NSCondition class] ]) {
        NSLock *lock = AUTO([cls new]);
        [lock setName:@"name"];
        SAME([lock name], @"name");
        NSMutableArray *shared = [NSMutableArray array];
        in_threads(3, ^{
            for (int i = 0; i < 3000; i++) {
                [lock lock];
                [shared addObject:@([shared count])];
                [lock unlock];
            }
        });
        EXPECT([shared isEqual:numbers_below(9000)]);
    }
}

static void check_trying(void) {
    for (Class cls in @[ [NSLock class], [NSRecursiveLock class] ]) {
        NSLock *lock = AUTO([cls new]);
        EXPECT([lock tryLock]);
        bool nests = [lock tryLock];
        EXPECT(nests == (cls == [NSRecursiveLock class]));
        if (nests) [lock unlock];
        in_threads(1, ^{
            NSDate *limit = soon();
            EXPECT(![lock tryLock] && ![lock lockBeforeDate:[NSDate distantPast]]);
            EXPECT(![lock lockBeforeDate:limit] && [limit timeIntervalSinceNow] < 0.001);
        });
        NSThread *waiter = thread_for(^{
            if (EXPECT([lock lockBeforeDate:[NSDate distantFuture]])) [lock unlock];
        });
        [waiter start];
        usleep(5000);
        [lock unlock];
        AWAIT([waiter isFinished]);
    }
}

static void check_conditions(void) {
    NSCondition *condition = AUTO([NSCondition new]);
    __block int arrived = 0, turn = 0;
    in_threads(4, ^{
        [condition lock];
        if (++arrived == 4) [condition broadcast];
        while (arrived < 4) [condition wait];
        [condition unlock];
    });
    in_threads(2, ^{
        [condition lock];
        int side = arrived++ % 2;
        for (int i = 0; i < 50; i++) {
            while (turn % 2 != side) EXPECT([condition waitUntilDate:[NSDate distantFuture]]);
            turn++;
            [condition signal];
        }
        [condition unlock];
    });
    EXPECT(turn == 100);
    NSDate *limit = soon();
    [condition lock];
    while ([condition waitUntilDate:limit]) CHECK([limit timeIntervalSinceNow] > -30);
    EXPECT([limit timeIntervalSinceNow] < 0.001 && ![condition waitUntilDate:limit]);
    [condition unlock];
}

int main(void) {
    RUN(check_main_thread);
    RUN(check_starting);
    RUN(check_states);
    RUN(check_exit);
    RUN(check_foreign_thread);
    RUN(check_exclusion);
    RUN(check_trying);
    RUN(check_conditions);
    return failures;
}
