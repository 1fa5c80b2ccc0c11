// An auction house in Objective-C, with bidders in both languages:
//     autumn run examples/auction/*.st examples/auction/*.m
#import <Foundation/Foundation.h>

typedef struct {
    int low, high;
} Estimate;

// This one never bids.
@interface Bidder : NSObject
@property(copy) NSString *name;
// More than the price, or zero to drop out.
- (int)bidAbove:(int)price estimate:(Estimate)estimate;
@end

@interface Auction : NSObject
// Nil if nobody bids.
+ (Bidder *)sell:(Estimate)estimate
              to:(NSArray<Bidder *> *)bidders
      announcing:(void (^)(Bidder *bidder, int price))announce;
@end

// Smalltalk defines this class. Objective-C sends it messages with the types that suit it.
@interface Dealer : Bidder
- (double)margin;
@end
