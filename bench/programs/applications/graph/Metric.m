#import "Metric.h"

@implementation ShortestMetric
- (long)costOf:(Edge *)edge {
    return edge.length;
}
@end

@implementation FastestMetric
- (long)costOf:(Edge *)edge {
    return [edge travelTime];
}
@end

@implementation ThriftyMetric
- (long)costOf:(Edge *)edge {
    return [super costOf:edge] + (long)self.timeWorthOneCoin * [edge toll];
}
@end
