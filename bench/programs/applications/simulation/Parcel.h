#import "../List.h"
#import "Scheduler.h"

@class Customer, Parcel;

@protocol ParcelObserver
- (void)parcelWasDelivered:(Parcel *)parcel;
@end

// A line of a parcel's tracking history.
@interface Scan : Root
@property(nonatomic, readonly) int facilityNumber;
@property(nonatomic, readonly) Minutes time;
@end

// Parcels are ordered by urgency.
@interface Parcel : Root <Ordered>
@property(nonatomic, readonly) Customer *recipient;
@property(nonatomic, readonly) int weight;
@property(nonatomic, readonly) Minutes postedAt, dueAt;
@property(nonatomic, readonly) List<Scan *> *history;
@property(nonatomic, weak) id<ParcelObserver> observer;
- (instancetype)initWithRecipient:(Customer *)recipient weight:(int)weight postedAt:(Minutes)time;
- (Minutes)promisedTime;
- (Minutes)handlingTime;
- (int)price;
- (void)scanAtFacility:(int)number time:(Minutes)time;
@end

@interface ExpressParcel : Parcel
@end

@interface FragileParcel : Parcel
@end
