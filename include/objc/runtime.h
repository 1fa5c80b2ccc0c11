// Reflection: classes, objects, methods, ivars, properties, protocols and selectors.
//
// A function named "copy" returns memory that the caller passes to free(). Its lists end with a
// null entry, an empty list is NULL, and the count pointer may be NULL. Null classes, objects and
// selectors are accepted and give a null answer.
#ifndef AUTUMN_OBJC_RUNTIME_H
#define AUTUMN_OBJC_RUNTIME_H

#include <objc/message.h>
#include <objc/objc-types.h>
#include <objc/runtime-deprecated.h>
#include <objc/slot.h>

OBJC_BEGIN_DECLS

// Finding classes. The "get" functions ask the lookup hooks about an unknown name.
OBJC_PUBLIC Class objc_getClass(const char *name);
OBJC_PUBLIC Class objc_getMetaClass(const char *name);
OBJC_PUBLIC Class objc_getRequiredClass(const char *name);
OBJC_PUBLIC Class objc_lookUpClass(const char *name);
// With a buffer, returns how many classes it stored; without one, how many there are.
OBJC_PUBLIC int objc_getClassList(Class *buffer, int capacity);
OBJC_PUBLIC Class *objc_copyClassList(unsigned *count);
OBJC_PUBLIC OBJC_NONPORTABLE BOOL class_registerAlias_np(Class cls, const char *alias);

// Images: the executable and the shared libraries that hold Objective-C classes.
OBJC_PUBLIC const char **objc_copyImageNames(unsigned *count);
OBJC_PUBLIC const char **objc_copyClassNamesForImage(const char *image, unsigned *count);
OBJC_PUBLIC const char *class_getImageName(Class cls);
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)
#ifdef __BLOCKS__
// Visits the classes that pass each filter that is not null. `image` is a dlopen handle,
// OBJC_DYNAMIC_CLASSES for classes made at run time, or NULL for the caller's image.
OBJC_PUBLIC void objc_enumerateClasses(const void *image, const char *prefix,
                                       Protocol *conformingTo, Class subclassing,
                                       void (^visit)(Class cls, BOOL *stop)
                                           __attribute__((noescape)));
#endif

// Each setter stores the former hook in `previous`; a new hook calls that one when it has no
// answer.
typedef BOOL (*objc_hook_getClass)(const char *name, Class *found);
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **name);
OBJC_PUBLIC void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous);
OBJC_PUBLIC void objc_setHook_getImageName(objc_hook_getImageName hook,
                                           objc_hook_getImageName *previous);

// Making classes. Add ivars before objc_registerClassPair; `alignment` is a power of two's
// exponent.
OBJC_PUBLIC Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);
OBJC_PUBLIC void objc_registerClassPair(Class cls);
OBJC_PUBLIC void objc_disposeClassPair(Class cls);
OBJC_PUBLIC Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);
OBJC_PUBLIC BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment,
                               const char *types);
// Makes `cls` the class of pointers whose low bits are `tag`, 1 to 7. Fails if the tag is taken.
OBJC_PUBLIC OBJC_NONPORTABLE BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);

// Classes.
OBJC_PUBLIC const char *class_getName(Class cls);
OBJC_PUBLIC BOOL class_isMetaClass(Class cls);
OBJC_PUBLIC Class class_getSuperclass(Class cls);
OBJC_PUBLIC Class class_setSuperclass(Class cls, Class superclass);
OBJC_PUBLIC size_t class_getInstanceSize(Class cls);
OBJC_PUBLIC int class_getVersion(Class cls);
OBJC_PUBLIC void class_setVersion(Class cls, int version);
// Runs +initialize for the object's class, unless it has run.
OBJC_PUBLIC OBJC_NONPORTABLE void objc_send_initialize(id object);

// Objects.
OBJC_PUBLIC OBJC_RETURNS_RETAINED id class_createInstance(Class cls, size_t extraBytes);
OBJC_PUBLIC OBJC_RETURNS_RETAINED id object_copy(id object, size_t extraBytes);
OBJC_PUBLIC id object_dispose(id object);
// Makes an object in the caller's zeroed memory. It has no count: the caller decides when it dies.
OBJC_PUBLIC id objc_constructInstance(Class cls, void *bytes);
OBJC_PUBLIC void *objc_destructInstance(id object);
OBJC_PUBLIC Class object_getClass(id object);
OBJC_PUBLIC Class object_setClass(id object, Class cls);
OBJC_PUBLIC const char *object_getClassName(id object);
OBJC_PUBLIC BOOL object_isClass(id object);
OBJC_PUBLIC void *object_getIndexedIvars(id object);

// Methods of one object alone, and clones that inherit its methods and associations.
OBJC_PUBLIC BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types);
OBJC_PUBLIC IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types);
OBJC_PUBLIC OBJC_RETURNS_RETAINED id object_clone_np(id object);
OBJC_PUBLIC id object_getPrototype_np(id object);

// Ivars. The accessors honour ARC ownership. An ivar without any is unretained, except in the
// "StrongDefault" setters.
OBJC_PUBLIC Ivar class_getInstanceVariable(Class cls, const char *name);
OBJC_PUBLIC Ivar class_getClassVariable(Class cls, const char *name);
OBJC_PUBLIC Ivar *class_copyIvarList(Class cls, unsigned *count);
OBJC_PUBLIC const char *ivar_getName(Ivar ivar);
OBJC_PUBLIC const char *ivar_getTypeEncoding(Ivar ivar);
OBJC_PUBLIC ptrdiff_t ivar_getOffset(Ivar ivar);
OBJC_PUBLIC id object_getIvar(id object, Ivar ivar);
OBJC_PUBLIC void object_setIvar(id object, Ivar ivar, id value);
OBJC_PUBLIC void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);
OBJC_PUBLIC Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name,
                                                             void *value);
// As in libobjc2, these two work by address: one gives the ivar's, and the other copies from
// `source`. Apple's pass the value itself, as object_getIvar and object_setIvar do.
OBJC_PUBLIC Ivar object_getInstanceVariable(id object, const char *name, void **address);
OBJC_PUBLIC Ivar object_setInstanceVariable(id object, const char *name, void *source);
// A layout covers the class's own ivars. Each byte skips as many words as its high half says and
// then names as many as its low half; a zero byte ends it. Set one before registering the class.
OBJC_PUBLIC const uint8_t *class_getIvarLayout(Class cls);
OBJC_PUBLIC const uint8_t *class_getWeakIvarLayout(Class cls);
OBJC_PUBLIC void class_setIvarLayout(Class cls, const uint8_t *layout);
OBJC_PUBLIC void class_setWeakIvarLayout(Class cls, const uint8_t *layout);

// Methods. All of these may run while other threads send.
OBJC_PUBLIC Method class_getInstanceMethod(Class cls, SEL name);
OBJC_PUBLIC Method class_getClassMethod(Class cls, SEL name);
OBJC_PUBLIC Method *class_copyMethodList(Class cls, unsigned *count);
OBJC_PUBLIC BOOL class_respondsToSelector(Class cls, SEL name);
OBJC_PUBLIC IMP class_getMethodImplementation(Class cls, SEL name);
OBJC_PUBLIC IMP class_getMethodImplementation_stret(Class cls, SEL name);
OBJC_PUBLIC BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types);
OBJC_PUBLIC IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types);
OBJC_PUBLIC SEL method_getName(Method method);
OBJC_PUBLIC IMP method_getImplementation(Method method);
OBJC_PUBLIC IMP method_setImplementation(Method method, IMP imp);
OBJC_PUBLIC void method_exchangeImplementations(Method first, Method second);
OBJC_PUBLIC const char *method_getTypeEncoding(Method method);
OBJC_PUBLIC struct objc_method_description *method_getDescription(Method method);
OBJC_PUBLIC unsigned method_getNumberOfArguments(Method method);
OBJC_PUBLIC char *method_copyReturnType(Method method);
OBJC_PUBLIC char *method_copyArgumentType(Method method, unsigned index);
OBJC_PUBLIC void method_getReturnType(Method method, char *buffer, size_t size);
OBJC_PUBLIC void method_getArgumentType(Method method, unsigned index, char *buffer, size_t size);

// Blocks as methods. The block's parameters are the receiver and then the method's arguments.
OBJC_PUBLIC IMP imp_implementationWithBlock(id block);
OBJC_PUBLIC id imp_getBlock(IMP imp);
OBJC_PUBLIC BOOL imp_removeBlock(IMP imp);
OBJC_PUBLIC char *block_copyIMPTypeEncoding_np(id block);

// Properties. Those of a metaclass are the class properties.
OBJC_PUBLIC objc_property_t class_getProperty(Class cls, const char *name);
OBJC_PUBLIC objc_property_t *class_copyPropertyList(Class cls, unsigned *count);
OBJC_PUBLIC BOOL class_addProperty(Class cls, const char *name,
                                   const objc_property_attribute_t *attributes, unsigned count);
OBJC_PUBLIC void class_replaceProperty(Class cls, const char *name,
                                       const objc_property_attribute_t *attributes, unsigned count);
OBJC_PUBLIC const char *property_getName(objc_property_t property);
OBJC_PUBLIC const char *property_getAttributes(objc_property_t property);
OBJC_PUBLIC objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                                  unsigned *count);
OBJC_PUBLIC char *property_copyAttributeValue(objc_property_t property, const char *name);

// Protocols. As in libobjc2, a class also conforms to the protocols of its superclasses.
OBJC_PUBLIC Protocol *objc_getProtocol(const char *name);
OBJC_PUBLIC Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned *count);
OBJC_PUBLIC BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
OBJC_PUBLIC BOOL class_addProtocol(Class cls, Protocol *protocol);
OBJC_PUBLIC Protocol *__unsafe_unretained *class_copyProtocolList(Class cls, unsigned *count);
OBJC_PUBLIC const char *protocol_getName(Protocol *protocol);
OBJC_PUBLIC BOOL protocol_isEqual(Protocol *protocol, Protocol *other);
OBJC_PUBLIC BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);
OBJC_PUBLIC Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol,
                                                                     unsigned *count);
OBJC_PUBLIC struct objc_method_description
protocol_getMethodDescription(Protocol *protocol, SEL name, BOOL required, BOOL instance);
OBJC_PUBLIC struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                               BOOL required,
                                                                               BOOL instance,
                                                                               unsigned *count);
// The method's encoding with class names and block signatures.
OBJC_PUBLIC const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL required,
                                                        BOOL instance);
OBJC_PUBLIC objc_property_t protocol_getProperty(Protocol *protocol, const char *name,
                                                 BOOL required, BOOL instance);
OBJC_PUBLIC objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned *count);
OBJC_PUBLIC objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned *count,
                                                        BOOL required, BOOL instance);

// Making protocols. One cannot change after it is registered.
OBJC_PUBLIC Protocol *objc_allocateProtocol(const char *name);
OBJC_PUBLIC void objc_registerProtocol(Protocol *protocol);
OBJC_PUBLIC void protocol_addProtocol(Protocol *protocol, Protocol *addition);
OBJC_PUBLIC void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types,
                                               BOOL required, BOOL instance);
OBJC_PUBLIC void protocol_addProperty(Protocol *protocol, const char *name,
                                      const objc_property_attribute_t *attributes, unsigned count,
                                      BOOL required, BOOL instance);

// Selectors. One that a send uses also carries the types that the caller expects.
OBJC_PUBLIC SEL sel_registerName(const char *name);
OBJC_PUBLIC SEL sel_getUid(const char *name);
OBJC_PUBLIC const char *sel_getName(SEL selector);
OBJC_PUBLIC BOOL sel_isEqual(SEL first, SEL second);
OBJC_PUBLIC BOOL sel_isMapped(SEL selector);
OBJC_PUBLIC OBJC_NONPORTABLE SEL sel_registerTypedName_np(const char *name, const char *types);
OBJC_PUBLIC OBJC_NONPORTABLE const char *sel_getType_np(SEL selector);
// These store at most `capacity` entries, and return how many there are.
OBJC_PUBLIC OBJC_NONPORTABLE unsigned sel_copyTypes_np(const char *name, const char **types,
                                                       unsigned capacity);
OBJC_PUBLIC OBJC_NONPORTABLE unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors,
                                                                unsigned capacity);

// Associations. The getter retains and autoreleases a value that the association owns.
typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};
OBJC_PUBLIC id objc_getAssociatedObject(id object, const void *key);
OBJC_PUBLIC void objc_setAssociatedObject(id object, const void *key, id value,
                                          objc_AssociationPolicy policy);
OBJC_PUBLIC void objc_removeAssociatedObjects(id object);

// Weak references; objc/objc-arc.h has the rest.
OBJC_PUBLIC id objc_loadWeak(id *slot);
OBJC_PUBLIC id objc_storeWeak(id *slot, id object);

// Called when a collection changes during for...in. Without a handler the program stops.
OBJC_PUBLIC void objc_enumerationMutation(id collection);
OBJC_PUBLIC void objc_setEnumerationMutationHandler(void (*handler)(id collection));

// Sets the functions that run in place of a missing method, when no GNUstep hook gives one.
OBJC_PUBLIC void objc_setForwardHandler(void *forward, void *forwardStret);

// Stores a setting and returns the former one. A C++ catch matches an object's class either way,
// as in libobjc2, because clang does not record the static type of a thrown object.
OBJC_PUBLIC OBJC_NONPORTABLE int objc_set_apple_compatible_objcxx_exceptions(int compatible);

OBJC_END_DECLS

#endif
