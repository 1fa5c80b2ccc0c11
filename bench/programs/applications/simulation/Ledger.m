#import "Ledger.h"
#import "../Check.h"

@implementation Ledger {
    Minutes _totalTransitTime;
}

- (void)recordPosting:(Parcel *)parcel {
    _posted++;
    _revenue += [parcel price];
}

- (void)recordDelivery:(Parcel *)parcel at:(Minutes)time {
    __block Minutes previous = parcel.postedAt;
    [parcel.history each:^(Scan *scan) {
        check(scan.time >= previous && scan.time <= time, "a parcel's history is out of order");
        previous = scan.time;
    }];
    _delivered++;
    _scans += (long)parcel.history.count;
    _totalTransitTime += time - parcel.postedAt;
    if (time > parcel.dueAt) {
        _late++;
        _refunds += [parcel price] / 2;
    }
}

- (void)recordTripCosting:(long)cost {
    self.trips++;
    _runningCosts += cost;
}

- (Minutes)meanTransitTime {
    return _delivered ? _totalTransitTime / _delivered : 0;
}
@end
