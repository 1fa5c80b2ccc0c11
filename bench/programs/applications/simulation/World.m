#import "World.h"

@implementation World {
    Minutes _closingTime;
}

- (instancetype)initWithSeed:(uint64_t)seed closingTime:(Minutes)closingTime {
    if ((self = [super init])) {
        _scheduler = [Scheduler new];
        _random = [[Random alloc] initWithSeed:seed];
        _ledger = [Ledger new];
        _closingTime = closingTime;
    }
    return self;
}

- (Minutes)now {
    return self.scheduler.now;
}

- (BOOL)isOpen {
    return self.now < _closingTime;
}
@end

@implementation Agent
- (instancetype)initInWorld:(World *)world {
    if ((self = [super init])) _world = world;
    return self;
}
@end
