// +load runs once before main: a superclass before its subclass, a class before its categories.
// It is not inherited, and does not start +initialize.
#include "events.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
@interface Silent : Base
@end
@interface Leaf : Silent
@end

@implementation Leaf (Extra)
+ (void)load {
    note("category");
}
@end

@implementation Leaf
+ (void)load {
    CHECK(self == objc_lookUpClass("Leaf"));
    note("leaf");
}
@end

@implementation Silent
@end

@implementation Base
+ (void)load {
    CHECK(objc_lookUpClass("Leaf") != Nil);
    note("base");
}
+ (void)initialize {
    note("initialize");
}
@end

int main(void) { CHECK(events_were("base leaf category")); }
