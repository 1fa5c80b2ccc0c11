// A missing method sent to super is resolved and forwarded, and at last is not recognised.
#include "events.h"
#include "support/send.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
@interface Base (Missing)
- (long)resolved;
- (long)forwarded;
- (long)absent;
@end

@interface Target : NSObject
@end
@implementation Target {
  @public
    long value;
}
- (long)forwarded {
    return value;
}
@end

static Target *target;
CONSTANT_METHOD(resolved, 1)

@implementation Base
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    note("resolve");
    return sel_isEqual(selector, @selector(resolved)) &&
           class_addMethod([Base class], selector, (IMP)resolved, LONG_METHOD_TYPES);
}
- (id)forwardingTargetForSelector:(SEL)selector {
    note("target");
    return [target respondsToSelector:selector] ? target : nil;
}
- (void)doesNotRecognizeSelector:(SEL)selector {
    note(sel_getName(selector));
    @throw self;
}
@end

@interface Heir : Base
@end
@implementation Heir
- (long)resolved {
    return 10 + [super resolved];
}
- (long)forwarded {
    return 10 + [super forwarded];
}
- (long)absent {
    return 10 + [super absent];
}
@end

int main(void) {
    target = [Target new];
    target->value = 2;
    Heir *heir = [Heir new];
    CHECK([heir resolved] == 11 && events_were("resolve"));
    CHECK([heir forwarded] == 12 && events_were("resolve target"));
    @try {
        [heir absent];
    } @catch (Heir *thrown) {
        note("caught");
    }
    CHECK(events_were("resolve target absent caught"));
}
