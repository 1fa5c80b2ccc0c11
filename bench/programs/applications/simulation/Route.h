#import "World.h"

@protocol Destination
- (void)receive:(Parcel *)parcel;
@end

@interface Vehicle : Root
@property(nonatomic, readonly) int capacity;
- (Minutes)timeToCover:(int)distance;
- (long)costToCover:(int)distance;
@end

@interface Van : Vehicle
@end

@interface Lorry : Vehicle
@end

// Holds parcels until they fill a vehicle or have waited long enough, then sends the most urgent.
@interface Route : Agent
- (instancetype)initInWorld:(World *)world
                destination:(id<Destination>)destination
                   distance:(int)distance;
- (void)addVehicle:(Vehicle *)vehicle;
- (void)enqueue:(Parcel *)parcel;
@end
