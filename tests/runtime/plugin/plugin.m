#import "host.h"

@interface Plugin : Host
@end
@implementation Plugin
+ (void)load {
    [self note:"load"];
}
- (int)value {
    return 10 * [super value];
}
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Host (Patch)
- (int)value {
    return 2;
}
@end
