// The ivar accessors and layouts follow each ivar's ARC ownership.
#include "check.h"
#import <Foundation/Foundation.h>

static int living;

@interface Value : NSObject
@end
@implementation Value
- (instancetype)init {
    living++;
    return self;
}
- (void)dealloc {
    living--;
}
@end

@interface Owner : NSObject {
  @public
    id strong;
    long number;
    __weak id weak;
    __unsafe_unretained id unretained;
    id others[2];
}
@end
@implementation Owner
@end

static Ivar ivar(const char *name) { return class_getInstanceVariable([Owner class], name); }

int main(void) {
    CHECK_TEXT((const char *)class_getIvarLayout([Owner class]), "\x01\x32");
    CHECK_TEXT((const char *)class_getWeakIvarLayout([Owner class]), "\x21");

    Owner *owner = [Owner new];
    @autoreleasepool {
        Value *value = [Value new];
        object_setIvar(owner, ivar("strong"), value);
        object_setIvar(owner, ivar("weak"), value);
        object_setIvarWithStrongDefault(owner, ivar("unretained"), value);
        CHECK(object_getIvar(owner, ivar("weak")) == value && owner->unretained == value);
    }
    CHECK(living == 1);

    __attribute__((objc_precise_lifetime)) Owner *copy = object_copy(owner, 0);
    object_setIvar(owner, ivar("strong"), nil);
    CHECK(living == 1);
    copy->strong = nil;
    CHECK(living == 0 && !object_getIvar(owner, ivar("weak")) && !copy->weak);
}
