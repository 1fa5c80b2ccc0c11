#import "Random.h"

@implementation Random {
    uint64_t _state;
}

- (instancetype)initWithSeed:(uint64_t)seed {
    if ((self = [super init])) _state = seed;
    return self;
}

- (int)below:(int)limit {
    _state = _state * 6364136223846793005U + 1442695040888963407U;
    // The low bits of a congruential generator have short periods.
    return (int)(((_state >> 32) * (uint64_t)limit) >> 32);
}

- (int)from:(int)lowest through:(int)highest {
    return lowest + [self below:highest - lowest + 1];
}

- (BOOL)chance:(int)percent {
    return [self below:100] < percent;
}
@end
