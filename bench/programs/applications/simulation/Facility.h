#import "Route.h"

// Scans and sorts parcels, a few at a time, and passes them on.
@interface Facility : Agent <Destination>
// A hub's is its region, and a depot's its place within the region.
@property(nonatomic, readonly) int number;
- (instancetype)initInWorld:(World *)world number:(int)number sorters:(int)sorters;
- (void)forward:(Parcel *)parcel;
@end

@interface Depot : Facility
@property(nonatomic) int region;
@property(nonatomic) Route *routeToHub;
@end

@interface Hub : Facility
// Indexed by the number of the facility at the far end. The hub's own entry is nil.
@property(nonatomic) List<Route *> *routesToDepots, *routesToHubs;
@end
