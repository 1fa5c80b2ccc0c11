#import "Facility.h"

@protocol Directory
- (Customer *)anyCustomer;
@end

@interface Customer : Agent <Destination, ParcelObserver>
@property(nonatomic) Depot *depot;
@property(nonatomic, weak) id<Directory> directory;
@property(nonatomic, readonly) long parcelsReceived, parcelsUnconfirmed;
- (void)planNextPosting;
- (BOOL)isAtHome;
@end

// Posts often and in batches, and always has someone to take a delivery.
@interface Shop : Customer
@end
