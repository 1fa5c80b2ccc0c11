#import "Parcel.h"

@implementation Scan
- (instancetype)initWithFacilityNumber:(int)facilityNumber time:(Minutes)time {
    if ((self = [super init])) {
        _facilityNumber = facilityNumber;
        _time = time;
    }
    return self;
}
@end

@implementation Parcel
- (instancetype)initWithRecipient:(Customer *)recipient weight:(int)weight postedAt:(Minutes)time {
    if ((self = [super init])) {
        _recipient = recipient;
        _weight = weight;
        _postedAt = time;
        _dueAt = time + [self promisedTime];
        _history = [List list];
    }
    return self;
}

- (Minutes)promisedTime {
    return MinutesPerDay;
}

- (Minutes)handlingTime {
    return self.weight > 15 ? 8 : 4;
}

- (int)price {
    return 300 + 20 * self.weight;
}

- (void)scanAtFacility:(int)number time:(Minutes)time {
    [self.history add:[[Scan alloc] initWithFacilityNumber:number time:time]];
}

- (BOOL)precedes:(Parcel *)other {
    return self.dueAt < other.dueAt;
}
@end

@implementation ExpressParcel
- (Minutes)promisedTime {
    return [super promisedTime] / 2;
}

- (int)price {
    return 2 * [super price];
}
@end

@implementation FragileParcel
- (Minutes)handlingTime {
    return 3 * [super handlingTime];
}

- (int)price {
    return [super price] + 250;
}
@end
