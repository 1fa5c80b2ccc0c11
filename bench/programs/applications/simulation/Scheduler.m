#import "Scheduler.h"
#import "../Check.h"

@interface Event ()
@property(nonatomic) Minutes time;
// Breaks ties, so that simultaneous events fire in the order they were scheduled.
@property(nonatomic) long sequence;
@end

@implementation Event
- (BOOL)precedes:(Event *)other {
    return self.time != other.time ? self.time < other.time : self.sequence < other.sequence;
}

- (void)fire {
    fail("an event's class must override -fire");
}
@end

@implementation Timer {
    void (^_action)(void);
}

- (instancetype)initWithAction:(void (^)(void))action {
    if ((self = [super init])) _action = action;
    return self;
}

- (void)cancel {
    _action = nil;
}

- (void)fire {
    void (^action)(void) = _action;
    _action = nil;
    if (action) action();
}
@end

@implementation Scheduler {
    Heap<Event *> *_pending;
    long _eventsScheduled;
}

- (instancetype)init {
    if ((self = [super init])) _pending = [Heap new];
    return self;
}

- (void)schedule:(Event *)event after:(Minutes)delay {
    event.time = _now + delay;
    event.sequence = _eventsScheduled++;
    [_pending add:event];
}

- (Timer *)after:(Minutes)delay perform:(void (^)(void))action {
    Timer *timer = [[Timer alloc] initWithAction:action];
    [self schedule:timer after:delay];
    return timer;
}

- (void)runUntilIdle {
    for (;;) {
        @autoreleasepool {
            Event *event = [_pending removeFirst];
            if (!event) return;
            check(event.time >= _now, "time ran backwards");
            _now = event.time;
            _eventsFired++;
            [event fire];
        }
    }
}
@end
