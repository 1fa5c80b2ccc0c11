#import "Graph.h"

// No edge may cost less than its length, or GuidedSearch's estimates would be too high.
@protocol Metric
- (long)costOf:(Edge *)edge;
@end

@interface ShortestMetric : Root <Metric>
@end

@interface FastestMetric : Root <Metric>
@end

@interface ThriftyMetric : FastestMetric
@property(nonatomic) int timeWorthOneCoin;
@end
