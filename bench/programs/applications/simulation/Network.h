#import "Customer.h"

// Regions along a motorway, each a hub with its depots and their customers.
@interface Network : Agent <Directory>
@property(nonatomic, readonly) List<Customer *> *customers;
- (instancetype)initInWorld:(World *)world regions:(int)regions;
@end
