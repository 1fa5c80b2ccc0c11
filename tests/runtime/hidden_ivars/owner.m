#import "owner.h"

@implementation Owner
- (instancetype)init {
    secret = 42;
    return self;
}
@end
