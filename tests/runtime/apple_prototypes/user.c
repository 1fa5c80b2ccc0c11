// Each function must have exactly the documented type.
#include "check.h"
#include <objc/message.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>

#define HAS(Result, name, ...) Result (*name##_pointer)(__VA_ARGS__) = name

typedef const objc_property_attribute_t *Attributes;
typedef struct objc_method_description Description;

HAS(const char *, class_getName, Class);
HAS(Class, class_getSuperclass, Class);
HAS(Class, class_setSuperclass, Class, Class);
HAS(BOOL, class_isMetaClass, Class);
HAS(size_t, class_getInstanceSize, Class);
HAS(Ivar, class_getInstanceVariable, Class, const char *);
HAS(Ivar, class_getClassVariable, Class, const char *);
HAS(BOOL, class_addIvar, Class, const char *, size_t, uint8_t, const char *);
HAS(Ivar *, class_copyIvarList, Class, unsigned *);
HAS(const uint8_t *, class_getIvarLayout, Class);
HAS(void, class_setIvarLayout, Class, const uint8_t *);
HAS(const uint8_t *, class_getWeakIvarLayout, Class);
HAS(void, class_setWeakIvarLayout, Class, const uint8_t *);
HAS(objc_property_t, class_getProperty, Class, const char *);
HAS(objc_property_t *, class_copyPropertyList, Class, unsigned *);
HAS(BOOL, class_addMethod, Class, SEL, IMP, const char *);
HAS(Method, class_getInstanceMethod, Class, SEL);
HAS(Method *, class_copyMethodList, Class, unsigned *);
HAS(IMP, class_replaceMethod, Class, SEL, IMP, const char *);
HAS(IMP, class_getMethodImplementation_stret, Class, SEL);
HAS(BOOL, class_addProtocol, Class, Protocol *);
HAS(BOOL, class_addProperty, Class, const char *, Attributes, unsigned);
HAS(void, class_replaceProperty, Class, const char *, Attributes, unsigned);
HAS(Protocol **, class_copyProtocolList, Class, unsigned *);
HAS(int, class_getVersion, Class);
HAS(const char *, class_getImageName, Class);
HAS(id, class_createInstance, Class, size_t);
HAS(Class, objc_allocateClassPair, Class, const char *, size_t);
HAS(Class, objc_duplicateClass, Class, const char *, size_t);
HAS(id, objc_constructInstance, Class, void *);
HAS(void *, objc_destructInstance, id);
HAS(id, object_copy, id, size_t);
HAS(id, object_dispose, id);
HAS(Ivar, object_setInstanceVariable, id, const char *, void *);
HAS(Ivar, object_getInstanceVariable, id, const char *, void **);
HAS(void *, object_getIndexedIvars, id);
HAS(void, object_setIvar, id, Ivar, id);
HAS(Class, object_setClass, id, Class);
HAS(int, objc_getClassList, Class *, int);
HAS(Class *, objc_copyClassList, unsigned *);
HAS(Class, objc_lookUpClass, const char *);
HAS(Class, objc_getClass, const char *);
HAS(Class, objc_getRequiredClass, const char *);
HAS(Class, objc_getMetaClass, const char *);
HAS(ptrdiff_t, ivar_getOffset, Ivar);
HAS(void, objc_setAssociatedObject, id, const void *, id, objc_AssociationPolicy);
HAS(id, objc_getAssociatedObject, id, const void *);
HAS(char *, method_copyArgumentType, Method, unsigned);
HAS(void, method_getReturnType, Method, char *, size_t);
HAS(unsigned, method_getNumberOfArguments, Method);
HAS(Description *, method_getDescription, Method);
HAS(IMP, method_setImplementation, Method, IMP);
HAS(const char **, objc_copyImageNames, unsigned *);
HAS(const char **, objc_copyClassNamesForImage, const char *, unsigned *);
HAS(BOOL, sel_isEqual, SEL, SEL);
HAS(Protocol **, objc_copyProtocolList, unsigned *);
HAS(void, protocol_addMethodDescription, Protocol *, SEL, const char *, BOOL, BOOL);
HAS(void, protocol_addProperty, Protocol *, const char *, Attributes, unsigned, BOOL, BOOL);
HAS(Description *, protocol_copyMethodDescriptionList, Protocol *, BOOL, BOOL, unsigned *);
HAS(Description, protocol_getMethodDescription, Protocol *, SEL, BOOL, BOOL);
HAS(objc_property_t, protocol_getProperty, Protocol *, const char *, BOOL, BOOL);
HAS(char *, property_copyAttributeValue, objc_property_t, const char *);
HAS(objc_property_attribute_t *, property_copyAttributeList, objc_property_t, unsigned *);
HAS(void, objc_enumerationMutation, id);
HAS(void, objc_setEnumerationMutationHandler, void (*)(id));
HAS(IMP, imp_implementationWithBlock, id);
HAS(id, imp_getBlock, IMP);
HAS(BOOL, imp_removeBlock, IMP);
HAS(id, objc_loadWeak, id *);
HAS(id, objc_storeWeak, id *, id);
HAS(int, objc_sync_enter, id);

int main(void) {
    struct objc_super super = {.receiver = nil, .super_class = objc_getClass_pointer("Protocol")};
    CHECK_TEXT(class_getName_pointer(super.super_class), "Protocol");
}
