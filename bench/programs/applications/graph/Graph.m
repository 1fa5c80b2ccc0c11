#import "Graph.h"
#include <stdlib.h>

@implementation Vertex
- (instancetype)initWithIndex:(size_t)index x:(int)x y:(int)y {
    if ((self = [super init])) {
        _index = index;
        _x = x;
        _y = y;
        _edges = [List list];
    }
    return self;
}

- (int)distanceTo:(Vertex *)other {
    return abs(self.x - other.x) + abs(self.y - other.y);
}
@end

@implementation Edge
- (instancetype)initFrom:(Vertex *)start to:(Vertex *)end {
    if ((self = [super init])) {
        _start = start;
        _end = end;
        _length = [start distanceTo:end];
    }
    return self;
}

- (Vertex *)opposite:(Vertex *)vertex {
    Vertex *start = self.start;
    return vertex == start ? self.end : start;
}

- (int)travelTime {
    return 3 * self.length;
}

- (int)toll {
    return 0;
}

- (BOOL)precedes:(Edge *)other {
    return self.length < other.length;
}
@end

@implementation Graph
- (instancetype)init {
    if ((self = [super init])) {
        _vertices = [List list];
        _edges = [List list];
    }
    return self;
}

- (Vertex *)addVertexAtX:(int)x y:(int)y {
    Vertex *vertex = [[Vertex alloc] initWithIndex:self.vertices.count x:x y:y];
    [self.vertices add:vertex];
    return vertex;
}

- (void)addEdge:(Edge *)edge {
    [self.edges add:edge];
    [edge.start.edges add:edge];
    [edge.end.edges add:edge];
}
@end

@implementation VertexMap {
    List *_values;
}

- (instancetype)initWithGraph:(Graph *)graph {
    if ((self = [super init])) {
        _values = [List list];
        for (size_t left = graph.vertices.count; left > 0; left--) [_values add:nil];
    }
    return self;
}

- (id)objectForKeyedSubscript:(Vertex *)vertex {
    return _values[vertex.index];
}

- (void)setObject:(id)value forKeyedSubscript:(Vertex *)vertex {
    _values[vertex.index] = value;
}
@end
