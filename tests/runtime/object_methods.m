// One object can have methods of its own, in a subclass that object_getClass hides, and clones
// inherit its methods and associations.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>

static int deallocations;

@interface Plain : NSObject
@end
@implementation Plain
- (long)value {
    return 1;
}
- (void)dealloc {
    deallocations++;
    [super dealloc];
}
@end

CONSTANT_METHOD(two, 2)
CONSTANT_METHOD(three, 3)

int main(void) {
    Class cls = [Plain class];
    Plain *special = [Plain new], *ordinary = [Plain new];
    SEL value = @selector(value);
    CHECK([special value] == 1 && object_addMethod_np(special, value, (IMP)two, LONG_METHOD_TYPES));
    CHECK([special value] == 2 && [ordinary value] == 1);
    CHECK(!object_addMethod_np(special, value, (IMP)three, LONG_METHOD_TYPES));
    CHECK(object_replaceMethod_np(special, value, (IMP)three, LONG_METHOD_TYPES) == (IMP)two);
    CHECK([special value] == 3);

    Class hidden = *(Class *)special;
    CHECK(hidden != cls && class_getSuperclass(hidden) == cls);
    CHECK(object_getClass(special) == cls && [special class] == cls);

    static char key;
    objc_setAssociatedObject(special, &key, ordinary, OBJC_ASSOCIATION_ASSIGN);
    Plain *clone = object_clone_np(special);
    CHECK(object_getPrototype_np(clone) == special && !object_getPrototype_np(ordinary));
    CHECK([clone value] == 3 && objc_getAssociatedObject(clone, &key) == ordinary);
    object_addMethod_np(clone, value, (IMP)two, LONG_METHOD_TYPES);
    CHECK([clone value] == 2 && [special value] == 3);

    [clone release];
    [special release];
    CHECK(deallocations == 2 && [ordinary value] == 1);
}
