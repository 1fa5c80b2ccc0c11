#import "Network.h"

enum { DepotsPerRegion = 8, CustomersPerDepot = 100, VehiclesPerRoute = 4 };

@implementation Network {
    List<Hub *> *_hubs;
    List<Depot *> *_depots;
}

- (instancetype)initInWorld:(World *)world regions:(int)regions {
    if ((self = [super initInWorld:world])) {
        _hubs = [List list];
        _depots = [List list];
        _customers = [List list];
        for (int region = 0; region < regions; region++) [self addRegion:region];
        [_hubs each:^(Hub *hub) {
            [self connectToOtherHubs:hub];
        }];
    }
    return self;
}

- (Route *)routeTo:(Facility *)facility distance:(int)distance {
    Route *route = [[Route alloc] initInWorld:self.world destination:facility distance:distance];
    for (int i = 0; i < VehiclesPerRoute; i++)
        // NOLINTNEXTLINE(bugprone-branch-clone): it does not compare the receivers.
        [route addVehicle:distance > 60 ? [Lorry new] : [Van new]];
    return route;
}

- (void)addRegion:(int)region {
    Hub *hub = [[Hub alloc] initInWorld:self.world number:region sorters:16];
    hub.routesToDepots = [List list];
    for (int number = 0; number < DepotsPerRegion; number++) {
        Depot *depot = [[Depot alloc] initInWorld:self.world number:number sorters:3];
        int distance = [self.world.random from:10 through:80];
        depot.region = region;
        depot.routeToHub = [self routeTo:hub distance:distance];
        [hub.routesToDepots add:[self routeTo:depot distance:distance]];
        [self addCustomersTo:depot];
        [_depots add:depot];
    }
    [_hubs add:hub];
}

- (void)addCustomersTo:(Depot *)depot {
    for (int i = 0; i < CustomersPerDepot; i++) {
        Customer *customer = [self.world.random chance:10]
                                 ? [[Shop alloc] initInWorld:self.world]
                                 : [[Customer alloc] initInWorld:self.world];
        customer.depot = depot;
        customer.directory = self;
        [_customers add:customer];
    }
}

- (void)connectToOtherHubs:(Hub *)hub {
    hub.routesToHubs = [_hubs map:^Route *(Hub *other) {
        int gap = hub.number - other.number;
        return gap == 0 ? nil : [self routeTo:other distance:50 + 30 * (gap < 0 ? -gap : gap)];
    }];
}

- (Customer *)anyCustomer {
    return _customers[[self.world.random below:(int)_customers.count]];
}
@end
