// NSThread counts objects and pushes pools while a thread ends, even inside a key destructor.
#include "tracked.h"

enum { THREADS = 20, OBJECTS_PER_THREAD = 3, PATIENCE_MILLISECONDS = 20000 };

@interface LateWorker : Tracked
@end

@implementation LateWorker
- (void)dealloc {
    @autoreleasepool {
        [[Tracked new] autorelease];
    }
    [super dealloc];
}

+ (void)leaveWorkBehind:(NSNumber *)exits {
    [NSAutoreleasePool new];
    [[Tracked new] autorelease];
    [[[NSThread currentThread] threadDictionary] setObject:[[self new] autorelease] forKey:@"late"];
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
        @autoreleasepool {
            for (int i = 0; i < THREADS; i++)
                [NSThread detachNewThreadSelector:@selector(leaveWorkBehind:)
                                         toTarget:[LateWorker class]
                                       withObject:@(exits)];
        }
        expect_every_object_freed();
    }
    // Foundation adopts a plain thread, and hears of its end only from the key destructor.
    for (int i = 0; i < THREADS; i++)
        on_another_thread(^{
            [LateWorker leaveWorkBehind:nil];
        });
    expect_every_object_freed();
}
