#import "Customer.h"
#import "../Check.h"

@implementation Customer
- (Minutes)timeToNextPosting {
    return [self.world.random from:MinutesPerHour through:4 * MinutesPerDay];
}

- (int)batchSize {
    return 1;
}

- (BOOL)isAtHome {
    return [self.world.random chance:85];
}

- (void)planNextPosting {
    __weak Customer *weakSelf = self;
    [self.world.scheduler after:[self timeToNextPosting]
                        perform:^{
                            [weakSelf postBatch];
                        }];
}

- (Parcel *)wrapParcel {
    Random *random = self.world.random;
    Customer *recipient = [self.directory anyCustomer];
    int weight = [random from:1 through:20], kind = [random below:10];
    Minutes now = self.world.now;
    if (kind < 2)
        return [[ExpressParcel alloc] initWithRecipient:recipient weight:weight postedAt:now];
    if (kind < 3)
        return [[FragileParcel alloc] initWithRecipient:recipient weight:weight postedAt:now];
    return [[Parcel alloc] initWithRecipient:recipient weight:weight postedAt:now];
}

- (void)postBatch {
    if (!self.world.open) return;
    for (int left = [self batchSize]; left > 0; left--) {
        Parcel *parcel = [self wrapParcel];
        parcel.observer = self;
        _parcelsUnconfirmed++;
        [self.world.ledger recordPosting:parcel];
        [self.depot receive:parcel];
    }
    [self planNextPosting];
}

- (void)receive:(Parcel *)parcel {
    Scan *lastScan = parcel.history[parcel.history.count - 1];
    check(lastScan.facilityNumber == self.depot.number, "a parcel came from the wrong depot");
    _parcelsReceived++;
    [self.world.ledger recordDelivery:parcel at:self.world.now];
    [parcel.observer parcelWasDelivered:parcel];
}

- (void)parcelWasDelivered:(Parcel *)parcel {
    _parcelsUnconfirmed--;
    World *world = self.world;
    if (world.now > parcel.dueAt && [world.random chance:30]) world.ledger.complaints++;
}
@end

@implementation Shop
- (Minutes)timeToNextPosting {
    return [super timeToNextPosting] / 4;
}

- (int)batchSize {
    return [self.world.random from:2 through:8];
}

- (BOOL)isAtHome {
    return YES;
}
@end
