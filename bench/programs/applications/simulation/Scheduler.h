#import "../Heap.h"

typedef long Minutes;
enum { MinutesPerHour = 60, MinutesPerDay = 24 * MinutesPerHour };

@interface Event : Root <Ordered>
- (void)fire;
@end

@interface Timer : Event
- (instancetype)initWithAction:(void (^)(void))action;
- (void)cancel;
@end

@interface Scheduler : Root
@property(nonatomic, readonly) Minutes now;
@property(nonatomic, readonly) long eventsFired;
- (void)schedule:(Event *)event after:(Minutes)delay;
- (Timer *)after:(Minutes)delay perform:(void (^)(void))action;
- (void)runUntilIdle;
@end
