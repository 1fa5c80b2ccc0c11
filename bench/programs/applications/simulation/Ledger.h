#import "Parcel.h"

@interface Ledger : Root
@property(nonatomic, readonly) long posted, delivered, late, scans;
@property(nonatomic, readonly) long revenue, refunds, runningCosts;
@property(nonatomic) long complaints, trips, missedCalls;
- (void)recordPosting:(Parcel *)parcel;
- (void)recordDelivery:(Parcel *)parcel at:(Minutes)time;
- (void)recordTripCosting:(long)cost;
- (Minutes)meanTransitTime;
@end
