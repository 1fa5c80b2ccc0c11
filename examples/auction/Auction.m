#import "Auction.h"

@implementation Bidder
- (int)bidAbove:(int)price estimate:(Estimate)estimate {
    return 0;
}
@end

@implementation Auction

+ (Bidder *)sell:(Estimate)estimate
              to:(NSArray<Bidder *> *)bidders
      announcing:(void (^)(Bidder *, int))announce {
    Bidder *leader = nil;
    for (int price = 0, before = -1; price > before;) {
        before = price;
        for (Bidder *bidder in bidders) {
            int bid = bidder == leader ? 0 : [bidder bidAbove:price estimate:estimate];
            if (bid > price) announce(leader = bidder, price = bid);
        }
    }
    return leader;
}

@end

@interface KeenDealer : Dealer
@end

@implementation KeenDealer
- (double)margin {
    return [super margin] / 2;
}
@end
