// A send to super starts its search in the given class, and keeps the receiver.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>

typedef struct {
    id receiver;
    long values[3];
} Large;

@interface Base : NSObject
@end
@implementation Base
+ (long)depth {
    return 10;
}
- (long)depth {
    return 1;
}
- (Large)large:(long)value {
    return (Large){self, {0, 0, value}};
}
@end

@interface Heir : Base
@end
@implementation Heir
+ (long)depth {
    return [super depth] + 10;
}
- (long)depth {
    return [super depth] + 1;
}
- (Large)large:(long)value {
    return [super large:-value];
}
- (long)depthOfNil {
    self = nil;
    return [super depth];
}
@end

@implementation Heir (Extra)
- (long)baseDepth {
    return [super depth];
}
+ (long)baseDepth {
    return [super depth];
}
@end

int main(void) {
    Heir *heir = [Heir new];
    SEL depth = @selector(depth);
    struct objc_super super = {heir, {[Base class]}};
    for (int round = 0; round < 2; round++) {
        CHECK(send_long(heir, depth) == 2 && AS(long, objc_msgSendSuper)((id)&super, depth) == 1);
        Large large = AS(Large, objc_msgSendSuper_stret, long)((id)&super, @selector(large:), 5);
        CHECK(large.receiver == heir && large.values[2] == 5 && [heir large:5].values[2] == -5);
        CHECK([Heir depth] == 20 && [heir baseDepth] == 1 && [Heir baseDepth] == 10);
        CHECK([heir depthOfNil] == 0);
    }
    IMP base_depth = class_getMethodImplementation([Base class], depth);
    CHECK(objc_msg_lookup_super(&super, depth) == base_depth);
    CHECK(objc_slot_lookup_super(&super, depth)->method == base_depth);
    CHECK(objc_slot_lookup_super2(&super, depth)->method == base_depth);
    super.receiver = nil;
    CHECK(AS(long, objc_msgSendSuper)((id)&super, depth) == 0);
}
