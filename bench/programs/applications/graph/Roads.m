#import "Roads.h"

enum { Spacing = 100, Crookedness = 60, StreetPercent = 72, MotorwaySpacing = 12 };

@implementation Street
- (int)travelTime {
    return [super travelTime] + self.junctionDelay;
}
@end

@implementation Motorway
- (int)travelTime {
    return self.length;
}

- (int)toll {
    return 50 + self.length / 4;
}
@end

@implementation RoadBuilder {
    Random *_random;
}

- (instancetype)initWithRandom:(Random *)random {
    if ((self = [super init])) _random = random;
    return self;
}

- (void)perhapsJoin:(Vertex *)start to:(Vertex *)end in:(Graph *)map {
    if (![_random chance:StreetPercent]) return;
    Street *street = [[Street alloc] initFrom:start to:end];
    street.junctionDelay = [_random below:90];
    [map addEdge:street];
}

- (void)addMotorwaysTo:(Graph *)map side:(int)side {
    List<Vertex *> *grid = map.vertices;
    for (int row = 0; row < side; row += MotorwaySpacing) {
        for (int column = 0; column < side; column += MotorwaySpacing) {
            int here = row * side + column;
            if (column > 0)
                [map addEdge:[[Motorway alloc] initFrom:grid[here]
                                                     to:grid[here - MotorwaySpacing]]];
            if (row > 0)
                [map addEdge:[[Motorway alloc] initFrom:grid[here]
                                                     to:grid[here - MotorwaySpacing * side]]];
        }
    }
}

- (Graph *)mapWithSide:(int)side {
    Graph *map = [Graph new];
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            int x = column * Spacing + [_random below:Crookedness];
            int y = row * Spacing + [_random below:Crookedness];
            Vertex *vertex = [map addVertexAtX:x y:y];
            if (column > 0) [self perhapsJoin:vertex to:map.vertices[vertex.index - 1] in:map];
            if (row > 0) [self perhapsJoin:vertex to:map.vertices[vertex.index - side] in:map];
        }
    }
    [self addMotorwaysTo:map side:side];
    return map;
}
@end
