#import "../Random.h"
#import "Ledger.h"

// What every agent shares. It owns no agent, so that agents may own it.
@interface World : Root
@property(nonatomic, readonly) Scheduler *scheduler;
@property(nonatomic, readonly) Random *random;
@property(nonatomic, readonly) Ledger *ledger;
@property(nonatomic, readonly) Minutes now;
@property(nonatomic, readonly, getter=isOpen) BOOL open;
- (instancetype)initWithSeed:(uint64_t)seed closingTime:(Minutes)closingTime;
@end

@interface Agent : Root
@property(nonatomic, readonly) World *world;
- (instancetype)initInWorld:(World *)world;
@end
