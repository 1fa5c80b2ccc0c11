// A class made at run time gets ivars and methods, is used, and can be disposed of.
#include "check.h"
#include "support/send.h"
#import <Foundation/Foundation.h>

CONSTANT_METHOD(one, 1)
CONSTANT_METHOD(two, 2)

static void make_use_and_dispose(IMP method, long expected) {
    char name[] = "Made";
    Class cls = objc_allocateClassPair([NSObject class], name, 32), meta = object_getClass(cls);
    name[0] = 'X';
    CHECK_TEXT(class_getName(cls), "Made");
    CHECK(class_isMetaClass(meta) && !class_isMetaClass(cls) && !objc_lookUpClass("Made"));
    memset(object_getIndexedIvars(cls), 0xff, 32);

    CHECK(class_addIvar(cls, "tag", 1, 0, "c") && class_addIvar(cls, "wide", 16, 4, "D"));
    CHECK(!class_addIvar(cls, "tag", 1, 0, "c") && !class_addIvar(meta, "other", 1, 0, "c"));
    CHECK(class_addMethod(cls, @selector(value), method, LONG_METHOD_TYPES));
    objc_registerClassPair(cls);
    CHECK(class_addMethod(meta, @selector(value), method, LONG_METHOD_TYPES));
    CHECK(!class_addIvar(cls, "late", 1, 0, "c"));
    CHECK(objc_lookUpClass("Made") == cls && class_getSuperclass(cls) == [NSObject class]);
    CHECK(!objc_allocateClassPair([NSObject class], "Made", 0));

    ptrdiff_t wide = ivar_getOffset(class_getInstanceVariable(cls, "wide"));
    CHECK(ivar_getOffset(class_getInstanceVariable(cls, "tag")) == sizeof(Class));
    CHECK(wide > (ptrdiff_t)sizeof(Class) && class_getInstanceSize(cls) >= (size_t)wide + 16);
    id object = [cls new];
    CHECK(((uintptr_t)object + wide) % 16 == 0);
    CHECK(send_long(object, @selector(value)) == expected);
    CHECK(send_long(cls, @selector(value)) == expected);
    [object release];

    objc_disposeClassPair(cls);
    CHECK(!objc_lookUpClass("Made"));
}

static void check_new_root(void) {
    Class root = objc_allocateClassPair(Nil, "MadeRoot", 0);
    class_addMethod(root, @selector(value), (IMP)one, LONG_METHOD_TYPES);
    objc_registerClassPair(root);
    CHECK(!class_getSuperclass(root) && class_getSuperclass(object_getClass(root)) == root);
    CHECK(class_getInstanceSize(root) >= sizeof(Class));
    CHECK(send_long(class_createInstance(root, 0), @selector(value)) == 1);
    CHECK(send_long(root, @selector(value)) == 1);
}

int main(void) {
    // A new class may get the address of a dead one, and must not inherit what was cached for it.
    for (int round = 0; round < 20; round++) {
        make_use_and_dispose((IMP)one, 1);
        make_use_and_dispose((IMP)two, 2);
    }
    objc_disposeClassPair(objc_allocateClassPair([NSObject class], "Abandoned", 0));
    CHECK(objc_allocateClassPair([NSObject class], "Abandoned", 0) != Nil);
    check_new_root();
}
