#import "Metric.h"

// Paths share their beginnings: each is a shorter path and one more edge.
@interface Path : Root <Ordered>
@property(nonatomic, readonly) Vertex *end;
@property(nonatomic, readonly) long cost;
// From the end back to the start.
- (List<Edge *> *)edges;
@end

// Dijkstra's algorithm.
@interface Search : Root
@property(nonatomic, readonly) long verticesSettled;
- (instancetype)initWithGraph:(Graph *)graph metric:(id<Metric>)metric;
// Returns nil when there is no path.
- (Path *)pathFrom:(Vertex *)start to:(Vertex *)goal;
@end

// A*, guided by the distance still to go.
@interface GuidedSearch : Search
@end
