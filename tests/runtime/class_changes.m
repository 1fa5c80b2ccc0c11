// A class can be duplicated, given a version, or moved under another superclass.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>

@interface First : NSObject
@end
@implementation First
- (long)family {
    return 1;
}
+ (long)family {
    return 1;
}
@end

@interface Second : NSObject
@end
@implementation Second
- (long)family {
    return 2;
}
+ (long)family {
    return 2;
}
@end

@interface Moved : First
@property long value;
@end
@implementation Moved
@end

@interface Heir : Moved
@end
@implementation Heir
@end

CONSTANT_METHOD(minus_one, -1)

int main(void) {
    Class moved = [Moved class];
    CHECK(class_getVersion(moved) == 0);
    class_setVersion(moved, 7);
    CHECK(class_getVersion(moved) == 7 && class_getVersion([Heir class]) == 0);

    Class twin = objc_duplicateClass(moved, "Twin", 0);
    CHECK(twin != moved && objc_getClass("Twin") == twin &&
          class_getSuperclass(twin) == [First class]);
    CHECK(class_getInstanceSize(twin) == class_getInstanceSize(moved));
    Moved *copy = [twin new];
    Heir *heir = [Heir new];
    copy.value = heir.value = 5;
    CHECK(copy.value == 5 && class_getProperty(twin, "value") != NULL);
    class_replaceMethod(twin, @selector(value), (IMP)minus_one, LONG_METHOD_TYPES);
    CHECK(copy.value == -1 && heir.value == 5);

    CHECK([heir family] == 1 && [Heir family] == 1);
    CHECK(class_setSuperclass(moved, [Second class]) == [First class]);
    CHECK([heir family] == 2 && [Heir family] == 2 && heir.value == 5 && [copy family] == 1);
    class_replaceMethod([Second class], @selector(family), (IMP)minus_one, LONG_METHOD_TYPES);
    CHECK([heir family] == -1);
}
