// Islands of towns under the collector. Each island is a ring road, so counting references would
// never free one. Here nothing is released: an island sinks once no ferry goes there.
//
//     autumn run --gc examples/islands.m
#import <Foundation/Foundation.h>

#include <autumn/gc.h>
#include <stdatomic.h>
#include <stdio.h>

enum { ISLANDS = 2000, TOWNS_PER_ISLAND = 250, FERRIES = 8 };

// Finalizers may run on another thread.
static atomic_int townsReclaimed;

@interface Town : NSObject
@property(nonatomic, assign) Town *clockwise;
@property(nonatomic, assign) Town *anticlockwise;
@end

@implementation Town

- (instancetype)init {
    if ((self = [super init])) _clockwise = _anticlockwise = self;
    return self;
}

- (void)addNeighbour:(Town *)town {
    town.clockwise = _clockwise;
    town.anticlockwise = self;
    _clockwise.anticlockwise = town;
    _clockwise = town;
}

- (int)townsOnRing {
    int count = 1;
    for (Town *town = _clockwise; town != self; town = town.clockwise) count++;
    return count;
}

- (void)finalize {
    townsReclaimed++;
    [super finalize];
}

@end

// A plain array is a root, and the chart's weak references are not.
static Town *ferries[FERRIES];
static __weak Town *chart[ISLANDS];

static void discoverIsland(int number) {
    Town *harbour = [Town new];
    for (int count = 1; count < TOWNS_PER_ISLAND; count++) [harbour addNeighbour:[Town new]];
    chart[number] = harbour;
    ferries[number % FERRIES] = harbour;
}

int main(void) {
    for (int number = 0; number < ISLANDS; number++) discoverIsland(number);
    printf("Built %d towns on %d islands, each island a cycle.\n", ISLANDS * TOWNS_PER_ISLAND,
           ISLANDS);
    printf("Ferries still go to the last %d.\n", FERRIES);

    // Only so that the figures are final: the collector has been at work all along.
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    int islandsLeft = 0;
    int townsLeft = 0;
    for (int number = 0; number < ISLANDS; number++) {
        Town *harbour = chart[number];
        islandsLeft += harbour != nil;
        townsLeft += [harbour townsOnRing];
    }
    printf("Still on the chart: %d islands with %d towns.\n", islandsLeft, townsLeft);
    printf("Reclaimed: %d towns.\n", townsReclaimed);
    printf("Longest pause: %.2f ms.\n", (double)autumn_gc_get_statistics().longest_stall_ns / 1e6);
    return 0;
}
