// Classes that are made, rearranged and disposed of at run time.
#include "runtime/class_pair.h"

#include "os/own_memory.h"
#include "runtime/cache.h"
#include "runtime/callbacks.h"
#include "runtime/class_table.h"
#include "runtime/initialize.h"
#include "runtime/loader.h"
#include "runtime/methods.h"
#include "runtime/traits.h"

#include <stdlib.h>
#include <string.h>

static Class allocate_pair(Class superclass, const char *name, size_t extra_bytes) {
    if (extra_bytes > PTRDIFF_MAX / 2 || class_table_find(name)) return Nil;
    Class cls = must_allocate(sizeof *cls + extra_bytes);
    Class meta = must_allocate(sizeof *meta + extra_bytes);
    class_define(cls, meta, superclass, name, CLASS_DYNAMIC);
    cls->name = meta->name = class_copy_text(cls, name);
    return cls;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes) {
    if (!name || (superclass && class_is(superclass, CLASS_META))) return Nil;
    LOCK_RUNTIME_FOR_SCOPE;
    return allocate_pair(superclass, name, extraBytes);
}

void objc_registerClassPair(Class cls) {
    if (cls && class_is(cls, CLASS_DYNAMIC) && !class_is(cls, CLASS_META | CLASS_ANNOUNCED))
        loader_announce_pair(cls);
}

Class class_make_hidden(Class superclass) {
    Class cls = must_allocate(sizeof *cls);
    *cls = (struct objc_class){
        .isa = superclass->isa,
        .superclass = superclass,
        .name = superclass->name,
        .flags = CLASS_DYNAMIC | CLASS_HIDDEN | CLASS_INITIALIZE_STARTED |
                 CLASS_INITIALIZE_RETURNED |
                 (class_flags(superclass) & (CLASS_UNCOUNTED | CLASS_HEADERLESS | CLASS_BLOCK)),
    };
    class_ensure_linked(cls);
    return cls;
}

// The oldest list goes first, so that the same methods win in the copy.
static void copy_methods(Class to, const MethodList *list) {
    List lists = {0};
    for (; list; list = list->next) list_add(&lists, list);
    while (lists.count) {
        list = lists.items[--lists.count];
        FOR_EACH_ENTRY(method, list) method_add(to, method->selector, method->imp);
    }
    free((void *)lists.items);
}

Class objc_duplicateClass(Class original, const char *name, size_t extraBytes) {
    if (!original || !name || class_is(original, CLASS_META)) return Nil;
    lock(&runtime_lock);
    class_link(original);
    Class cls = allocate_pair(original->superclass, name, extraBytes);
    if (cls) {
        cls->ivars = original->ivars;
        cls->instance_size = original->instance_size;
        cls->protocols = original->protocols;
        cls->properties = original->properties;
        cls->isa->properties = original->isa->properties;
        class_raise_alignment(cls, __builtin_ctzl(class_alignment(original)));
        copy_methods(cls, original->methods);
        copy_methods(cls->isa, original->isa->methods);
    }
    unlock(&runtime_lock);
    objc_registerClassPair(cls);
    return cls;
}

static void free_class(Class cls) {
    class_leave_tree(cls);
    methods_forget_owner(cls);
    cache_free(cls->sends);
    cache_free(cls->lookups);
    ClassState *state = cls->state;
    if (state) {
        for (unsigned i = 0; i < state->owned_memory.count; i++) free(state->owned_memory.items[i]);
        free((void *)state->owned_memory.items);
        table_clear(&state->methods_by_name);
        name_index_free(&state->ivars_by_name);
        name_index_free(&state->properties_by_name);
        name_index_free(&state->protocols_by_name);
        free(state);
    }
    free(cls);
}

static const char *reason_not_to_dispose(Class cls) {
    if (!class_is(cls, CLASS_DYNAMIC) || class_is(cls, CLASS_META))
        return "objc_allocateClassPair did not make it";
    if (class_is(cls, CLASS_TAGGED)) return "it is the class of tagged pointers";
    LOCK_RUNTIME_FOR_SCOPE;
    return class_has_subclass(cls) ? "it still has a subclass" : NULL;
}

void objc_disposeClassPair(Class cls) {
    if (!cls) return;
    const char *reason = reason_not_to_dispose(cls);
    if (reason) return report("class %s cannot be disposed of: %s", cls->name, reason);
    runtime_callbacks.class_will_be_disposed(cls);
    if (!class_is(cls, CLASS_HIDDEN)) runtime_callbacks.class_will_be_disposed(cls->isa);
    LOCK_RUNTIME_FOR_SCOPE;
    if (!class_is(cls, CLASS_HIDDEN)) {
        class_table_remove(cls);
        free_class(cls->isa);
    }
    // Another class may get this address, and callers' caches are keyed by it.
    if (cls->lookups != &empty_cache) objc_method_cache_version++;
    free_class(cls);
}

static Class reparent(Class cls, Class superclass) {
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
    class_link(superclass);
    Class old = cls->superclass;
    class_set_parent(cls, superclass);
    if (!class_is(cls, CLASS_META | CLASS_HIDDEN)) {
        class_set_parent(cls->isa, superclass->isa);
        for (Class meta = Nil; (meta = class_next(cls->isa, meta));)
            meta->isa = superclass->isa->isa;
        methods_refresh_all(cls->isa);
    }
    // Ivars stay where they are, but new instances must have room for the new superclass's.
    for (Class each = Nil; (each = class_next(cls, each));)
        if (each->instance_size < superclass->instance_size)
            each->instance_size = superclass->instance_size;
    methods_refresh_all(cls);
    return old;
}

Class class_setSuperclass(Class cls, Class superclass) {
    if (!cls || !superclass) return Nil;
    if (class_descends_from(superclass, cls) ||
        class_is(cls, CLASS_META) != class_is(superclass, CLASS_META)) {
        report("%s cannot become the superclass of %s", superclass->name, cls->name);
        return Nil;
    }
    if (class_is(cls, CLASS_INITIALIZED)) class_initialize(superclass);
    return reparent(cls, superclass);
}

BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag) {
    if (!cls || !tag || tag > OBJC_SMALL_OBJECT_MASK) return NO;
    class_ensure_linked(cls);
    Class none = Nil;
    if (!compare_and_swap(&dispatch_tagged_classes[tag], &none, cls)) return NO;
    traits_add_instance_flag(cls, CLASS_TAGGED);
    return YES;
}
