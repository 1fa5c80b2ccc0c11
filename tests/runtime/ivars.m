// Ivars can be listed, described, read and written by name.
#include "support/copies.h"
#import <Foundation/Foundation.h>

@interface Base : NSObject {
  @public
    double real;
    id object;
}
@end
@implementation Base
@end

@interface Heir : Base {
  @public
    void *pointer;
}
@end
@implementation Heir
@end

@interface Bare : Heir
@end
@implementation Bare
@end

static void check_descriptions(Heir *heir) {
    unsigned count;
    Ivar *ivars = class_copyIvarList([Base class], &count);
    CHECK(count == 2 && !ivars[2] && ivars[0] == class_getInstanceVariable([Heir class], "real"));
    CHECK_TEXT(ivar_getName(ivars[1]), "object");
    CHECK_TEXT(ivar_getTypeEncoding(ivars[0]), "d");
    CHECK((char *)heir + ivar_getOffset(ivars[0]) == (char *)&heir->real);
    free(ivars);
    CHECK(!class_copyIvarList([Bare class], &count) && count == 0);
    CHECK(!class_getInstanceVariable([Base class], "pointer"));
    CHECK(!class_getClassVariable([Base class], "real"));
}

static void check_access(Heir *heir) {
    id value = [NSObject new];
    Ivar ivar = class_getInstanceVariable([Heir class], "object");
    object_setIvar(heir, ivar, value);
    CHECK(heir->object == value && object_getIvar(heir, ivar) == value && [value retainCount] == 1);
    heir->object = nil;
    object_setIvarWithStrongDefault(heir, ivar, value);
    CHECK(heir->object == value && [value retainCount] == 2);
    CHECK(object_setInstanceVariableWithStrongDefault(heir, "object", nil) == ivar);
    CHECK(heir->object == nil && [value retainCount] == 1);

    // These two work by address, as libobjc2's do.
    void *address = NULL, *pointer = &address;
    ivar = object_setInstanceVariable(heir, "pointer", &pointer);
    CHECK(ivar && heir->pointer == pointer);
    CHECK(object_getInstanceVariable(heir, "pointer", &address) == ivar &&
          address == &heir->pointer);
    CHECK(object_setInstanceVariable(heir, "object", &value) && heir->object == value);
    CHECK(!object_setInstanceVariable(heir, "absent", NULL));
}

static void check_layouts_can_be_set(void) {
    Class cls = objc_allocateClassPair([NSObject class], "Made", 0);
    class_addIvar(cls, "strong", sizeof(id), 3, "@");
    class_addIvar(cls, "weak", sizeof(id), 3, "@");
    class_setIvarLayout(cls, (const uint8_t *)"\x01");
    class_setWeakIvarLayout(cls, (const uint8_t *)"\x11");
    objc_registerClassPair(cls);
    CHECK_TEXT((const char *)class_getIvarLayout(cls), "\x01");
    CHECK_TEXT((const char *)class_getWeakIvarLayout(cls), "\x11");
}

int main(void) {
    check_descriptions([Heir new]);
    check_access([Heir new]);
    check_layouts_can_be_set();
}
