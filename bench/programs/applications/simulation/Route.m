#import "Route.h"

enum { LongestWait = 90 };

@implementation Vehicle
- (int)capacity {
    return 150;
}

- (Minutes)timeToCover:(int)distance {
    return 10 + distance;
}

- (long)costToCover:(int)distance {
    return 8L * distance;
}
@end

@implementation Van
- (Minutes)timeToCover:(int)distance {
    return [super timeToCover:distance] * 3 / 4;
}
@end

@implementation Lorry
- (int)capacity {
    return 400;
}

- (long)costToCover:(int)distance {
    return 200 + 2 * [super costToCover:distance];
}
@end

@interface Arrival : Event
@property(nonatomic) id<Destination> destination;
@property(nonatomic) List<Parcel *> *cargo;
@end

@implementation Arrival
- (void)fire {
    [self.cargo each:^(Parcel *parcel) {
        [self.destination receive:parcel];
    }];
}
@end

@implementation Route {
    // Routes run both ways between facilities, so owning the far end would make a cycle.
    __weak id<Destination> _destination;
    int _distance, _waitingWeight;
    Heap<Parcel *> *_waiting;
    List<Vehicle *> *_idleVehicles;
    Timer *_deadline;
    BOOL _overdue;
}

- (instancetype)initInWorld:(World *)world
                destination:(id<Destination>)destination
                   distance:(int)distance {
    if ((self = [super initInWorld:world])) {
        _destination = destination;
        _distance = distance;
        _waiting = [Heap new];
        _idleVehicles = [List list];
    }
    return self;
}

- (void)addVehicle:(Vehicle *)vehicle {
    [_idleVehicles add:vehicle];
    [self considerDeparture];
}

- (void)enqueue:(Parcel *)parcel {
    [_waiting add:parcel];
    _waitingWeight += parcel.weight;
    [self considerDeparture];
}

- (void)deadlinePassed {
    _overdue = YES;
    [self considerDeparture];
}

- (void)considerDeparture {
    if (_idleVehicles.count > 0) {
        Vehicle *next = _idleVehicles[_idleVehicles.count - 1];
        if (_overdue || _waitingWeight >= next.capacity) [self dispatch:[_idleVehicles removeLast]];
    }
    if (_waitingWeight > 0 && !_deadline) {
        __weak Route *weakSelf = self;
        _deadline = [self.world.scheduler after:LongestWait
                                        perform:^{
                                            [weakSelf deadlinePassed];
                                        }];
    }
}

- (List<Parcel *> *)takeCargoUpTo:(int)room {
    List<Parcel *> *cargo = [List list];
    Parcel *parcel;
    while ((parcel = [_waiting removeFirst]) && parcel.weight <= room) {
        room -= parcel.weight;
        _waitingWeight -= parcel.weight;
        [cargo add:parcel];
    }
    if (parcel) [_waiting add:parcel];
    return cargo;
}

- (void)dispatch:(Vehicle *)vehicle {
    [_deadline cancel];
    _deadline = nil;
    _overdue = NO;

    Arrival *arrival = [Arrival new];
    arrival.destination = _destination;
    arrival.cargo = [self takeCargoUpTo:vehicle.capacity];
    World *world = self.world;
    Minutes journey = [vehicle timeToCover:_distance];
    if ([world.random chance:5]) journey += [world.random from:20 through:180];
    [world.scheduler schedule:arrival after:journey];
    [world.scheduler after:2 * journey
                   perform:^{
                       [self addVehicle:vehicle];
                   }];
    [world.ledger recordTripCosting:[vehicle costToCover:2 * _distance]];
}
@end
