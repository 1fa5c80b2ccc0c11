// Reflection on a null class, object, selector or member gives a null answer.
#include "check.h"
#include <objc/runtime.h>

#define IS_EMPTY(copy_list) (count = 1, !copy_list(NULL, &count) && count == 0)

int main(void) {
    SEL name = sel_registerName("name");
    Class cls = objc_getClass("Protocol");
    unsigned count;
    CHECK(cls != Nil);
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getInstanceSize(Nil));
    CHECK(!class_getVersion(Nil) && !class_getImageName(Nil) && !class_createInstance(Nil, 0));
    CHECK(!class_getInstanceMethod(Nil, name) && !class_getInstanceMethod(cls, NULL));
    CHECK(!class_getClassMethod(Nil, name) && !class_getMethodImplementation(Nil, name));
    CHECK(!class_respondsToSelector(Nil, name) && !class_respondsToSelector(cls, NULL));
    CHECK(!class_addMethod(Nil, name, (IMP)main, "v@:") && !class_addIvar(Nil, "x", 1, 0, "c"));
    CHECK(!class_getInstanceVariable(Nil, "x") && !class_getInstanceVariable(cls, NULL));
    CHECK(!class_getProperty(Nil, "x") && !class_conformsToProtocol(Nil, NULL));
    CHECK(IS_EMPTY(class_copyIvarList) && IS_EMPTY(class_copyMethodList));
    CHECK(IS_EMPTY(class_copyPropertyList) && IS_EMPTY(class_copyProtocolList));
    CHECK(IS_EMPTY(protocol_copyProtocolList) && IS_EMPTY(protocol_copyPropertyList));
    CHECK(IS_EMPTY(property_copyAttributeList));
    CHECK(!object_getClass(nil) && !object_setClass(nil, cls) && !object_isClass(nil));
    CHECK(!object_copy(nil, 0) && !object_dispose(nil) && !object_getIndexedIvars(nil));
    CHECK(!object_getIvar(nil, NULL) && !object_getInstanceVariable(nil, "x", NULL));
    CHECK(!objc_constructInstance(cls, NULL) && !objc_destructInstance(nil));
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) &&
          !method_getTypeEncoding(NULL));
    CHECK(!ivar_getName(NULL) && !ivar_getTypeEncoding(NULL) && !ivar_getOffset(NULL));
    CHECK(!objc_getProtocol(NULL) && !protocol_conformsToProtocol(NULL, NULL));
    CHECK(!sel_registerName(NULL) && !sel_getType_np(NULL) && !sel_isEqual(name, NULL));
}
