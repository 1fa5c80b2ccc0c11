// A subclass's method overrides despite a difference of sign, but not where it has a plain pointer
// in place of an object: the superclass would send messages to that pointer.
#include "check.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
@implementation Base
- (id)data {
    return self;
}
- (int)count {
    return 1;
}
- (bool)seesItsOwnData {
    return [self data] == self;
}
- (int)countSeen {
    return [self count];
}
@end

static const char *text(void) { return "text"; }

static unsigned two(void) { return 2; }

int main(void) {
    Class heir = objc_allocateClassPair([Base class], "Heir", 0);
    class_addMethod(heir, @selector(data), (IMP)text, "r*16@0:8");
    class_addMethod(heir, @selector(count), (IMP)two, "I16@0:8");
    objc_registerClassPair(heir);
    Base *object = [heir new];
    CHECK([object seesItsOwnData] && [object countSeen] == 2);
    CHECK(objc_msg_lookup(object, sel_registerTypedName_np("data", "r*16@0:8")) == (IMP)text);
}
