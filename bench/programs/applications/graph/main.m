// Builds road maps, finds their components and minimum spanning forests, and plans journeys over
// them. Each answer is checked against a second algorithm's.
#import "../Check.h"
#import "Components.h"
#import "Forest.h"
#import "Roads.h"
#import "Search.h"

enum { MapCount = 3, MapSide = 80, JourneysPerMetric = 4 };

typedef struct {
    size_t vertices, edges, deadEnds, components, inLargest;
    long forestLength, journeys, journeyCost, settledPlain, settledGuided;
} Totals;

static void checkPath(Path *path, Vertex *start, id<Metric> metric) {
    __block Vertex *position = path.end;
    __block long cost = 0;
    [[path edges] each:^(Edge *edge) {
        check(edge.start == position || edge.end == position, "a path has a gap");
        position = [edge opposite:position];
        cost += [metric costOf:edge];
    }];
    check(position == start && cost == path.cost, "a path does not add up");
}

static void planJourneys(Graph *map, Components *components, id<Metric> metric, Random *random,
                         Totals *totals) {
    Search *plain = [[Search alloc] initWithGraph:map metric:metric];
    Search *guided = [[GuidedSearch alloc] initWithGraph:map metric:metric];
    for (int i = 0; i < JourneysPerMetric; i++) {
        @autoreleasepool {
            Vertex *start = map.vertices[[random below:(int)map.vertices.count]];
            Vertex *goal = map.vertices[[random below:(int)map.vertices.count]];
            Path *path = [guided pathFrom:start to:goal];
            check((path != nil) == [components connects:start to:goal], "wrong reachability");
            if (!path) continue;
            check([plain pathFrom:start to:goal].cost == path.cost, "the searches disagree");
            checkPath(path, start, metric);
            totals->journeys++;
            totals->journeyCost += path.cost;
        }
    }
    totals->settledPlain += plain.verticesSettled;
    totals->settledGuided += guided.verticesSettled;
}

static void survey(Graph *map, Components *components, Totals *totals) {
    Forest *forest = [Forest forestByKruskal:map];
    check([forest length] == [[Forest forestByPrim:map] length], "the forests disagree");
    check(forest.edges.count + components.all.count == map.vertices.count, "a forest has a gap");
    List<Vertex *> *deadEnds = [map.vertices filter:^BOOL(Vertex *vertex) {
        return vertex.edges.count == 1;
    }];
    totals->vertices += map.vertices.count;
    totals->edges += map.edges.count;
    totals->deadEnds += deadEnds.count;
    totals->components += components.all.count;
    totals->inLargest += [components largest].members.count;
    totals->forestLength += [forest length];
}

int main(void) {
    Random *random = [[Random alloc] initWithSeed:3];
    RoadBuilder *builder = [[RoadBuilder alloc] initWithRandom:random];
    ThriftyMetric *thrifty = [ThriftyMetric new];
    thrifty.timeWorthOneCoin = 5;
    Totals totals = {0};
    for (int i = 0; i < MapCount; i++) {
        @autoreleasepool {
            Graph *map = [builder mapWithSide:MapSide];
            Components *components = [[Components alloc] initWithGraph:map];
            survey(map, components, &totals);
            planJourneys(map, components, [ShortestMetric new], random, &totals);
            planJourneys(map, components, [FastestMetric new], random, &totals);
            planJourneys(map, components, thrifty, random, &totals);
        }
    }
    printf("%zu vertices, %zu edges, %zu dead ends\n", totals.vertices, totals.edges,
           totals.deadEnds);
    printf("%zu components, %zu vertices in the largest\n", totals.components, totals.inLargest);
    printf("spanning forests of length %ld\n", totals.forestLength);
    printf("%ld journeys costing %ld\n", totals.journeys, totals.journeyCost);
    printf("Dijkstra settled %ld vertices, A* %ld\n", totals.settledPlain, totals.settledGuided);
    return 0;
}
