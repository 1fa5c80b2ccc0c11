#import "Search.h"

@interface Path ()
@property(nonatomic) long priority;
@end

@implementation Path {
    Path *_beginning;
    Edge *_lastEdge;
}

+ (instancetype)pathAt:(Vertex *)vertex {
    Path *path = [self new];
    path->_end = vertex;
    return path;
}

- (Path *)pathAlong:(Edge *)edge to:(Vertex *)vertex cost:(long)cost {
    Path *longer = [Path pathAt:vertex];
    longer->_beginning = self;
    longer->_lastEdge = edge;
    longer->_cost = cost;
    return longer;
}

- (List<Edge *> *)edges {
    List<Edge *> *edges = [List list];
    for (Path *path = self; path->_lastEdge; path = path->_beginning) [edges add:path->_lastEdge];
    return edges;
}

- (BOOL)precedes:(Path *)other {
    return self.priority < other.priority;
}
@end

@implementation Search {
    Graph *_graph;
    id<Metric> _metric;
}

- (instancetype)initWithGraph:(Graph *)graph metric:(id<Metric>)metric {
    if ((self = [super init])) {
        _graph = graph;
        _metric = metric;
    }
    return self;
}

- (long)estimateFrom:(Vertex *)vertex to:(Vertex *)goal {
    return 0;
}

- (Path *)pathFrom:(Vertex *)start to:(Vertex *)goal {
    VertexMap<Path *> *best = [[VertexMap alloc] initWithGraph:_graph];
    Heap<Path *> *frontier = [Heap new];
    best[start] = [Path pathAt:start];
    [frontier add:best[start]];
    Path *path;
    while ((path = [frontier removeFirst])) {
        Vertex *vertex = path.end;
        // The heap cannot reorder, so paths that have been bettered stay in it.
        if (best[vertex] != path) continue;
        _verticesSettled++;
        if (vertex == goal) return path;
        List<Edge *> *edges = vertex.edges;
        for (size_t i = 0; i < edges.count; i++) {
            Edge *edge = edges[i];
            Vertex *neighbour = [edge opposite:vertex];
            long cost = path.cost + [_metric costOf:edge];
            Path *known = best[neighbour];
            if (known && known.cost <= cost) continue;
            Path *better = [path pathAlong:edge to:neighbour cost:cost];
            better.priority = cost + [self estimateFrom:neighbour to:goal];
            best[neighbour] = better;
            [frontier add:better];
        }
    }
    return nil;
}
@end

@implementation GuidedSearch
- (long)estimateFrom:(Vertex *)vertex to:(Vertex *)goal {
    return [vertex distanceTo:goal];
}
@end
