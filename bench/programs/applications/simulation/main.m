// Simulates a parcel carrier, event by event. Customers post parcels, depots and hubs sort them,
// vehicles carry them and couriers deliver them. Every parcel must arrive, and only once.
#import "../Check.h"
#import "Network.h"

enum { Regions = 6, Days = 5 };

static void audit(Network *network, Ledger *ledger) {
    __block long received = 0;
    [network.customers each:^(Customer *customer) {
        check(customer.parcelsUnconfirmed == 0, "a sender is still waiting");
        received += customer.parcelsReceived;
    }];
    check(received == ledger.posted && ledger.delivered == ledger.posted, "parcels went astray");
}

int main(void) {
    @autoreleasepool {
        World *world = [[World alloc] initWithSeed:2 closingTime:Days * MinutesPerDay];
        Network *network = [[Network alloc] initInWorld:world regions:Regions];
        [network.customers each:^(Customer *customer) {
            [customer planNextPosting];
        }];
        [world.scheduler runUntilIdle];

        Ledger *ledger = world.ledger;
        audit(network, ledger);
        printf("%ld events in %ld minutes\n", world.scheduler.eventsFired, world.now);
        printf("%ld parcels, %ld scans, %ld trips, %ld missed calls\n", ledger.delivered,
               ledger.scans, ledger.trips, ledger.missedCalls);
        printf("%ld minutes in transit on average, %ld late, %ld complaints\n",
               [ledger meanTransitTime], ledger.late, ledger.complaints);
        printf("revenue %ld, refunds %ld, running costs %ld\n", ledger.revenue, ledger.refunds,
               ledger.runningCosts);
    }
    return 0;
}
