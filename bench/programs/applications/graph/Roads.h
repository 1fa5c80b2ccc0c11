#import "../Random.h"
#import "Graph.h"

@interface Street : Edge
@property(nonatomic) int junctionDelay;
@end

@interface Motorway : Edge
@end

// Lays out a crooked grid of streets, with gaps, and crosses it with motorways.
@interface RoadBuilder : Root
- (instancetype)initWithRandom:(Random *)random;
- (Graph *)mapWithSide:(int)side;
@end
