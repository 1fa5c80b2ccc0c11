// Methods that one object has to itself. They are in a hidden subclass of its class, which is what
// Foundation's key-value observing expects to find in the object's first word.
#include "objects/collected.h"
#include "objects/guard.h"
#include "objects/side.h"
#include "runtime/class_pair.h"

static Class borrow(Class cls) {
    if (class_is(cls, CLASS_HIDDEN)) fetch_add(&class_state(cls)->borrowers, 1);
    return cls;
}

void hidden_class_let_go(Class cls) {
    while (cls && class_is(cls, CLASS_HIDDEN) && !fetch_sub(&class_state(cls)->borrowers, 1)) {
        Class superclass = cls->superclass;
        objc_disposeClassPair(cls);
        cls = superclass;
    }
}

// Nil for an object that cannot have one.
static Class class_for_own_methods(id object) {
    if (!is_in_memory(object)) return Nil;
    if (object_isClass(object)) return object->isa;
    Side *side = side_make(object);
    Class hidden = load_acquire(&side->hidden_class);
    if (!hidden) {
        Class fresh = class_make_hidden(borrow(load_relaxed(&object->isa)));
        if (compare_and_swap(&side->hidden_class, &hidden, fresh))
            hidden = fresh;
        else
            hidden_class_let_go(fresh);
    }
    Class present = load_relaxed(&object->isa);
    if (present == hidden) return hidden;
    // object_setClass may have given the object another class since.
    if (hidden->superclass != present)
        hidden_class_let_go(class_setSuperclass(hidden, borrow(present)));
    store_release(&object->isa, hidden);
    return hidden;
}

BOOL object_addMethod_np(id object, SEL name, IMP imp, const char *types) {
    return class_addMethod(class_for_own_methods(object), name, imp, types);
}

IMP object_replaceMethod_np(id object, SEL name, IMP imp, const char *types) {
    return class_replaceMethod(class_for_own_methods(object), name, imp, types);
}

// The clone's class is its prototype's hidden one.
id object_clone_np(id object) {
    if (!is_in_memory(object) || object_isClass(object)) return nil;
    id clone = class_createInstance(class_for_own_methods(object), 0);
    Side *side = side_make(clone);
    side->prototype = retain(object);
    side->borrowed_class = borrow(clone->isa);
    if (collector_is_on()) collected_associate(clone, (void *)object_clone_np, object);
    return clone;
}

id object_getPrototype_np(id object) {
    const Side *side = object ? side_find(object) : NULL;
    return side ? side->prototype : nil;
}
