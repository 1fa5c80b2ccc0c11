// An event loop for a collected program. Between two turns nothing is half done and the stack is
// shallow, so that is the best moment to wipe what the last handler left there, and to collect.
//
//     autumn run --gc examples/event_loop.m
#import <Foundation/Foundation.h>

#include <objc/objc-auto.h>
#include <stdatomic.h>
#include <stdio.h>

enum { VISITORS = 500, REQUESTS_EACH = 10 };

typedef void (^Event)(void);

static NSMutableArray<Event> *events;
static long bytesSent;
// Finalizers run on another thread.
static atomic_int sessionsInMemory;

static void post(Event event) { [events addObject:[event copy]]; }

// Only the event that it waits for keeps a session alive.
@interface Session : NSObject
@property(nonatomic, strong) NSMutableArray<NSString *> *history;
@end

@implementation Session

- (instancetype)init {
    if ((self = [super init])) {
        _history = [NSMutableArray array];
        sessionsInMemory++;
    }
    return self;
}

- (void)finalize {
    sessionsInMemory--;
    [super finalize];
}

- (void)handleRequest {
    [_history addObject:[NSString stringWithFormat:@"/chapter/%lu", _history.count + 1]];
    NSMutableString *page = [NSMutableString stringWithString:@"<h1>Read so far</h1>"];
    for (NSString *path in _history) [page appendFormat:@"<li>%@</li>", path];
    bytesSent += (long)[page dataUsingEncoding:NSUTF8StringEncoding].length;
    if (_history.count == REQUESTS_EACH) return;
    post(^{
        [self handleRequest];
    });
}

@end

static void acceptVisitors(int count) {
    if (count == 0) return;
    post(^{
        [[Session new] handleRequest];
        acceptVisitors(count - 1);
    });
}

// Out of line, so that the event's pointers end up below the loop's frame and not in it.
__attribute__((noinline)) static void runOneTurn(void) {
    Event event = events.firstObject;
    [events removeObjectAtIndex:0];
    event();
}

int main(void) {
    NSGarbageCollector *collector = [NSGarbageCollector defaultCollector];
    events = [NSMutableArray array];
    acceptVisitors(VISITORS);

    long turns = 0;
    for (; events.count > 0; turns++) {
        runOneTurn();
        objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
        [collector collectIfNeeded];
    }
    printf("Sent %ld bytes to %d visitors in %ld turns.\n", bytesSent, VISITORS, turns);

    [collector collectExhaustively]; // Only so that the figure is final.
    printf("Sessions still in memory: %d\n", sessionsInMemory);
    return 0;
}
