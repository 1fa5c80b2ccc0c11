#import "Graph.h"

// A minimum spanning forest, by either of two algorithms.
@interface Forest : Root
@property(nonatomic, readonly) List<Edge *> *edges;
+ (instancetype)forestByKruskal:(Graph *)graph;
+ (instancetype)forestByPrim:(Graph *)graph;
- (long)length;
@end
