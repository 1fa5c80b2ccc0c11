// Methods that one object has to itself. They are in a hidden subclass of its class, which is what
// Foundation's key-value observing expects to find in the object's first word.
#include "objects/collected.h"
#include "objects/guard.h"
#include "objects/side.h"
#include "runtime/class_pair.h"

// Nil for an object that cannot have one.
static Class class_for_own_methods(id object) {
    if (!is_in_memory(object)) return Nil;
    if (object_isClass(object)) return object->isa;
    Side *side = side_make(object);
    Class hidden = load_acquire(&side->hidden_class);
    if (!hidden) {
        Class fresh = class_make_hidden(load_relaxed(&object->isa));
        if (compare_and_swap(&side->hidden_class, &hidden, fresh))
            hidden = fresh;
        else
            objc_disposeClassPair(fresh);
    }
    Class present = load_relaxed(&object->isa);
    if (present == hidden) return hidden;
    // object_setClass may have given the object another class since.
    if (hidden->superclass != present) class_setSuperclass(hidden, present);
    store_release(&object->isa, hidden);
    return hidden;
}

BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types) {
    return class_addMethod(class_for_own_methods(object), name, imp, types);
}

IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types) {
    return class_replaceMethod(class_for_own_methods(object), name, imp, types);
}

// The clone keeps its prototype alive, and with it the hidden class that is the clone's class.
id object_clone_np(id object) {
    if (!is_in_memory(object) || object_isClass(object)) return nil;
    id clone = class_createInstance(class_for_own_methods(object), 0);
    side_make(clone)->prototype = retain(object);
    if (collector_is_on()) collected_associate(clone, (void *)object_clone_np, object);
    return clone;
}

id object_getPrototype_np(id object) {
    const Side *side = object ? side_find(object) : NULL;
    return side ? side->prototype : nil;
}
