#import "Graph.h"

@interface Component : Root
@property(nonatomic, readonly) List<Vertex *> *members;
@end

// A graph's connected components, found breadth first.
@interface Components : Root
@property(nonatomic, readonly) List<Component *> *all;
- (instancetype)initWithGraph:(Graph *)graph;
- (Component *)largest;
- (BOOL)connects:(Vertex *)one to:(Vertex *)other;
@end
