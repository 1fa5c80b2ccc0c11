// NSThread counts objects and pushes pools while a thread ends, even inside a key destructor.
#include "tracked.h"

enum { THREADS = 20, OBJECTS_PER_THREAD = 3, PATIENCE_MILLISECONDS = 20000 };

// A thread must outlive its starter's reference to it. Otherwise Foundation empties the open pool
// on the starting thread, and keeps a pointer to it there after freeing it.
static _Atomic bool all_started;

@interface LateWorker : Tracked
@end

@implementation LateWorker
- (void)dealloc {
    @autoreleasepool {
        [[Tracked new] autorelease];
    }
    [super dealloc];
}

+ (void)leaveObjectsBehind {
    [[Tracked new] autorelease];
    [[[NSThread currentThread] threadDictionary] setObject:[[self new] autorelease] forKey:@"late"];
}

+ (void)leavePoolOpen:(NSNumber *)exits {
    [NSAutoreleasePool new];
    [self leaveObjectsBehind];
    while (!all_started) usleep(1000);
    if ([exits boolValue]) [NSThread exit];
}
@end

static void expect_every_object_freed(void) {
    int expected = THREADS * OBJECTS_PER_THREAD;
    for (int waited = 0; deallocations < expected && waited < PATIENCE_MILLISECONDS; waited++)
        usleep(1000);
    CHECK(deallocations == expected);
    deallocations = 0;
}

int main(void) {
    for (int exits = 0; exits <= 1; exits++) {
        all_started = false;
        @autoreleasepool {
            for (int i = 0; i < THREADS; i++)
                [NSThread detachNewThreadSelector:@selector(leavePoolOpen:)
                                         toTarget:[LateWorker class]
                                       withObject:@(exits)];
        }
        all_started = true;
        expect_every_object_freed();
    }
    // Foundation adopts a plain thread, and hears of its end only from the key destructor. No pool
    // is left open here, because Foundation itself would then free that pool twice.
    for (int i = 0; i < THREADS; i++)
        on_another_thread(^{
            @autoreleasepool {
                [LateWorker leaveObjectsBehind];
            }
        });
    expect_every_object_freed();
}
