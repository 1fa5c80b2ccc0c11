// Instances can be made with extra bytes, copied, moved to another class and disposed of.
#include "check.h"
#import <Foundation/Foundation.h>

@interface Caterpillar : NSObject
@property long age;
@end
@implementation Caterpillar
- (int)wings {
    return 0;
}
@end

@interface Butterfly : Caterpillar
@end
@implementation Butterfly
- (int)wings {
    return 4;
}
@end

int main(void) {
    Class cls = [Caterpillar class];
    Caterpillar *object = class_createInstance(cls, 100);
    char *extra = object_getIndexedIvars(object);
    CHECK(extra == (char *)object + class_getInstanceSize(cls));
    for (int i = 0; i < 100; i++) CHECK(extra[i] == 0);
    strcpy(extra, "payload");
    object.age = 3;

    Caterpillar *copy = object_copy([object retain], 100);
    CHECK(copy != object && object_getClass(copy) == cls && copy.age == 3);
    CHECK([copy retainCount] == 1);
    CHECK_TEXT((char *)object_getIndexedIvars(copy), "payload");

    CHECK([copy wings] == 0 && object_setClass(copy, [Butterfly class]) == cls);
    CHECK([copy wings] == 4 && copy.age == 3 && [object wings] == 0);
    CHECK_TEXT(object_getClassName(copy), "Butterfly");
    CHECK(!object_isClass(copy) && object_isClass(cls) && object_isClass(object_getClass(cls)));
    CHECK(object_dispose(copy) == nil);
}
