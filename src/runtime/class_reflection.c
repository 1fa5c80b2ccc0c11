// The simple questions about classes and objects.
#include "runtime/callbacks.h"
#include "runtime/class.h"

#include <objc/capabilities.h>

const char *class_getName(Class cls) { return cls ? cls->name : "nil"; }

BOOL class_isMetaClass(Class cls) { return cls && class_is(cls, CLASS_META); }

Class class_getSuperclass(Class cls) { return cls ? load_acquire(&cls->superclass) : Nil; }

size_t class_getInstanceSize(Class cls) {
    if (!cls) return 0;
    class_ensure_linked(cls);
    return class_instance_size(cls);
}

int class_getVersion(Class cls) { return cls ? cls->version : 0; }

void class_setVersion(Class cls, int version) {
    if (cls) cls->version = version;
}

Class object_getClass(id object) { return object ? class_visible(class_of(object)) : Nil; }

// Foundation calls this on uninitialised memory, so the old value is passed on but not followed.
Class object_setClass(id object, Class cls) {
    if (!is_in_memory(object) || !cls) return object_getClass(object);
    Class old = load_relaxed(&object->isa);
    store_release(&object->isa, cls);
    if (UNLIKELY(counts_are_ignored)) runtime_callbacks.class_did_change(object);
    return old;
}

const char *object_getClassName(id object) { return class_getName(object_getClass(object)); }

BOOL object_isClass(id object) { return is_class(object); }

void *object_getIndexedIvars(id object) {
    return is_in_memory(object) ? (char *)object + class_instance_size(object->isa) : NULL;
}

int objc_test_capability(int capability) {
    return capability >= OBJC_CAP_EXCEPTIONS && capability <= OBJC_ARC_AUTORELEASE_DEBUG &&
           capability != OBJC_CAP_LOW_MEMORY && capability != OBJC_CAP_GARBAGE_COLLECTION;
}
