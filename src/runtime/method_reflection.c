// The public functions on methods.
#include "os/own_memory.h"
#include "runtime/methods.h"
#include "runtime/selector.h"

#include <objc/encoding.h>

Method class_getInstanceMethod(Class cls, SEL name) {
    return cls && name ? method_lookup(cls, name).method : NULL;
}

Method class_getClassMethod(Class cls, SEL name) {
    if (!cls) return NULL;
    class_ensure_linked(cls);
    return class_getInstanceMethod(class_is(cls, CLASS_META) ? cls : cls->isa, name);
}

BOOL class_respondsToSelector(Class cls, SEL name) {
    return class_getInstanceMethod(cls, name) != NULL;
}

Method *class_copyMethodList(Class cls, unsigned *count) {
    LOCK_RUNTIME_FOR_SCOPE;
    List found = list_of_length(cls ? methods_count(cls) : 0);
    if (!found.items) return list_hand_over(found, count);
    methods_note_owner(cls);
    void **next = found.items;
    for (MethodList *list = cls->methods; list; list = list->next)
        FOR_EACH_ENTRY(method, list) *next++ = method;
    return list_hand_over(found, count);
}

// Returns the IMP that the class had of its own, if any.
static IMP define_method(Class cls, SEL name, IMP imp, const char *types, bool replaces) {
    SEL typed = sel_registerTypedName_np(selector_name(name), types);
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
    Method existing = method_of_class(cls, name);
    if (!existing) {
        method_add(cls, typed, imp);
        return NULL;
    }
    IMP old = existing->imp;
    if (replaces) method_replace(cls, existing, imp);
    return old;
}

BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types) {
    return cls && name && imp && !define_method(cls, name, imp, types, false);
}

IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types) {
    return cls && name && imp ? define_method(cls, name, imp, types, true) : NULL;
}

SEL method_getName(Method method) { return method ? method->selector : NULL; }

SEL method_getTypedSelector_np(Method method) { return method_getName(method); }

const char *method_getTypeEncoding(Method method) {
    return method ? method->selector->types : NULL;
}

IMP method_getImplementation(Method method) { return method ? load_acquire(&method->imp) : NULL; }

struct objc_method_description *method_getDescription(Method method) {
    static Table descriptions; // By selector, since both fields come from it.
    if (!method) return NULL;
    LOCK_RUNTIME_FOR_SCOPE;
    struct objc_method_description *description = table_get(&descriptions, method->selector);
    if (!description) {
        description = must_allocate(sizeof *description);
        *description = (struct objc_method_description){method->selector, method->selector->types};
        table_add(&descriptions, (uintptr_t)method->selector, description);
    }
    return description;
}

IMP method_setImplementation(Method method, IMP imp) {
    if (!method || !imp) return NULL;
    LOCK_RUNTIME_FOR_SCOPE;
    IMP old = method->imp;
    method_replace(method_find_owner(method), method, imp);
    return old;
}

void method_exchangeImplementations(Method first, Method second) {
    if (!first || !second) return;
    LOCK_RUNTIME_FOR_SCOPE;
    IMP first_imp = first->imp, second_imp = second->imp;
    // The usual second method calls itself by name to reach the original, so it changes first.
    method_replace(method_find_owner(second), second, first_imp);
    method_replace(method_find_owner(first), first, second_imp);
}
