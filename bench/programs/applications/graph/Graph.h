#import "../Heap.h"
#import "../List.h"

@class Edge;

@interface Vertex : Root
@property(nonatomic, readonly) size_t index;
@property(nonatomic, readonly) int x, y;
@property(nonatomic, readonly) List<Edge *> *edges;
// Along the axes, as streets run.
- (int)distanceTo:(Vertex *)other;
@end

// An undirected edge. Edges are ordered by length.
@interface Edge : Root <Ordered>
// Weak, because vertices own their edges.
@property(nonatomic, readonly, weak) Vertex *start, *end;
@property(nonatomic, readonly) int length;
- (instancetype)initFrom:(Vertex *)start to:(Vertex *)end;
- (Vertex *)opposite:(Vertex *)vertex;
- (int)travelTime;
- (int)toll;
@end

@interface Graph : Root
@property(nonatomic, readonly) List<Vertex *> *vertices;
@property(nonatomic, readonly) List<Edge *> *edges;
- (Vertex *)addVertexAtX:(int)x y:(int)y;
- (void)addEdge:(Edge *)edge;
@end

// Lets an algorithm keep notes on vertices without changing them.
@interface VertexMap<Value> : Root
- (instancetype)initWithGraph:(Graph *)graph;
- (Value)objectForKeyedSubscript:(Vertex *)vertex;
- (void)setObject:(Value)value forKeyedSubscript:(Vertex *)vertex;
@end
