#import "Forest.h"

@interface DisjointSet : Root
@property(nonatomic) DisjointSet *parent;
@property(nonatomic) int rank;
@end

@implementation DisjointSet
- (DisjointSet *)representative {
    if (!self.parent) return self;
    self.parent = [self.parent representative];
    return self.parent;
}

// Returns NO if the two were one set already.
- (BOOL)mergeWith:(DisjointSet *)other {
    DisjointSet *mine = [self representative], *theirs = [other representative];
    if (mine == theirs) return NO;
    if (mine.rank < theirs.rank) {
        mine.parent = theirs;
    } else {
        theirs.parent = mine;
        if (mine.rank == theirs.rank) mine.rank++;
    }
    return YES;
}
@end

@implementation Forest
- (instancetype)init {
    if ((self = [super init])) _edges = [List list];
    return self;
}

+ (instancetype)forestByKruskal:(Graph *)graph {
    VertexMap<DisjointSet *> *sets = [[VertexMap alloc] initWithGraph:graph];
    [graph.vertices each:^(Vertex *vertex) {
        sets[vertex] = [DisjointSet new];
    }];
    Heap<Edge *> *candidates = [Heap new];
    [graph.edges each:^(Edge *edge) {
        [candidates add:edge];
    }];
    Forest *forest = [self new];
    Edge *edge;
    while ((edge = [candidates removeFirst]))
        if ([sets[edge.start] mergeWith:sets[edge.end]]) [forest.edges add:edge];
    return forest;
}

+ (instancetype)forestByPrim:(Graph *)graph {
    Forest *forest = [self new];
    VertexMap<Vertex *> *roots = [[VertexMap alloc] initWithGraph:graph];
    [graph.vertices each:^(Vertex *vertex) {
        if (!roots[vertex]) [forest growTreeFrom:vertex roots:roots];
    }];
    return forest;
}

- (void)growTreeFrom:(Vertex *)root roots:(VertexMap<Vertex *> *)roots {
    Heap<Edge *> *candidates = [Heap new];
    void (^reach)(Vertex *) = ^(Vertex *vertex) {
        roots[vertex] = root;
        [vertex.edges each:^(Edge *edge) {
            if (!roots[[edge opposite:vertex]]) [candidates add:edge];
        }];
    };
    reach(root);
    Edge *edge;
    while ((edge = [candidates removeFirst])) {
        Vertex *outer = roots[edge.start] ? edge.end : edge.start;
        if (roots[outer]) continue;
        [self.edges add:edge];
        reach(outer);
    }
}

- (long)length {
    __block long total = 0;
    [self.edges each:^(Edge *edge) {
        total += edge.length;
    }];
    return total;
}
@end
