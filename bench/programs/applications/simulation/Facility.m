#import "Facility.h"
#import "../Check.h"
#import "Customer.h"

@interface Facility ()
- (void)finishSorting:(Parcel *)parcel;
@end

@interface SortingDone : Event
@property(nonatomic) Facility *facility;
@property(nonatomic) Parcel *parcel;
@end

@implementation SortingDone
- (void)fire {
    [self.facility finishSorting:self.parcel];
}
@end

@implementation Facility {
    Heap<Parcel *> *_backlog;
    int _idleSorters;
}

- (instancetype)initInWorld:(World *)world number:(int)number sorters:(int)sorters {
    if ((self = [super initInWorld:world])) {
        _number = number;
        _idleSorters = sorters;
        _backlog = [Heap new];
    }
    return self;
}

- (void)receive:(Parcel *)parcel {
    [parcel scanAtFacility:self.number time:self.world.now];
    if (_idleSorters > 0)
        [self startSorting:parcel];
    else
        [_backlog add:parcel];
}

- (void)startSorting:(Parcel *)parcel {
    _idleSorters--;
    SortingDone *done = [SortingDone new];
    done.facility = self;
    done.parcel = parcel;
    [self.world.scheduler schedule:done after:[parcel handlingTime]];
}

- (void)finishSorting:(Parcel *)parcel {
    _idleSorters++;
    [self forward:parcel];
    Parcel *next = [_backlog removeFirst];
    if (next) [self startSorting:next];
}

- (void)forward:(Parcel *)parcel {
    fail("a facility's class must override -forward:");
}
@end

@implementation Depot
- (void)forward:(Parcel *)parcel {
    if (parcel.recipient.depot == self)
        [self sendCourierWith:parcel];
    else
        [self.routeToHub enqueue:parcel];
}

- (void)sendCourierWith:(Parcel *)parcel {
    World *world = self.world;
    [world.scheduler after:[world.random from:20 through:120]
                   perform:^{
                       if ([parcel.recipient isAtHome]) {
                           [parcel.recipient receive:parcel];
                       } else {
                           world.ledger.missedCalls++;
                           [self receive:parcel];
                       }
                   }];
}
@end

@implementation Hub
- (void)forward:(Parcel *)parcel {
    Depot *depot = parcel.recipient.depot;
    Route *route = depot.region == self.number ? self.routesToDepots[depot.number]
                                               : self.routesToHubs[depot.region];
    [route enqueue:parcel];
}
@end
