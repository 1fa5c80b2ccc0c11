// Linking a class: its metaclass, its ivar offsets and its place in the tree of subclasses.
#include "runtime/class.h"

#include "os/own_memory.h"
#include "runtime/cache.h"
#include "runtime/callbacks.h"

#include <stdlib.h>
#include <string.h>

Lock runtime_lock;
Class dispatch_tagged_classes[OBJC_SMALL_OBJECT_MASK + 1];

// A root metaclass is a subclass of its root class, so one tree holds classes and metaclasses.
static Class first_root;

ClassState *class_state(Class cls) {
    ClassState *state = load_acquire(&cls->state);
    if (state) return state;
    ClassState *fresh = must_allocate(sizeof *fresh);
    if (compare_and_swap(&cls->state, &state, fresh)) return fresh;
    free(fresh);
    return state;
}

void *class_allocate(Class cls, size_t size) {
    ASSERT(load_relaxed(&runtime_lock.held));
    void *memory = must_allocate(size);
    if (class_is(cls, CLASS_DYNAMIC)) list_add(&class_state(cls)->owned_memory, memory);
    return memory;
}

const char *class_copy_text(Class cls, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(class_allocate(cls, size), text, size);
}

void class_leave_tree(Class cls) {
    if (!cls->link_to_self) return;
    *cls->link_to_self = cls->next_sibling;
    if (cls->next_sibling) cls->next_sibling->link_to_self = cls->link_to_self;
    cls->link_to_self = NULL;
}

void class_set_parent(Class cls, Class superclass) {
    ASSERT(load_relaxed(&runtime_lock.held));
    class_leave_tree(cls);
    store_release(&cls->superclass, superclass);
    Class *first = superclass ? &superclass->first_subclass : &first_root;
    cls->link_to_self = first;
    cls->next_sibling = *first;
    if (*first) (*first)->link_to_self = &cls->next_sibling;
    *first = cls;
    if (class_is(cls, CLASS_CACHES_BELOW)) class_note_caching(superclass);
}

bool class_has_subclass(Class cls) {
    for (Class each = cls->first_subclass; each; each = each->next_sibling)
        if (each != cls->isa) return true;
    return false;
}

void class_note_caching(Class cls) {
    for (; cls && !class_is(cls, CLASS_CACHES_BELOW); cls = cls->superclass)
        class_mark(cls, CLASS_CACHES_BELOW);
}

static Class next_beside_or_above(Class top, Class cls) {
    for (; cls != top; cls = cls->superclass)
        if (cls->next_sibling) return cls->next_sibling;
    return Nil;
}

Class class_next(Class top, Class cls) {
    ASSERT(load_relaxed(&runtime_lock.held));
    if (!cls) return top ? top : first_root;
    return cls->first_subclass ? cls->first_subclass : next_beside_or_above(top, cls);
}

Class class_next_caching(Class top, Class cls) {
    cls = class_next(top, cls);
    while (cls && !class_is(cls, CLASS_CACHES_BELOW)) cls = next_beside_or_above(top, cls);
    return cls;
}

void class_raise_alignment(Class cls, unsigned shift) {
    unsigned present = __builtin_ctzl(class_alignment(cls));
    if (shift > present)
        fetch_add(&cls->flags, (uint64_t)(shift - present) << CLASS_ALIGNMENT_SHIFT);
}

// All ivars slide by one amount, which keeps bit-fields together, and must keep their alignment.
// No ivar can show what that is, since any may be a bit-field. The compiled end of the instance
// can: the compiler rounded it up for the most demanding one.
static void place_ivars(Class cls, long start) {
    long compiled_end = -cls->instance_size, lowest = compiled_end, highest = LONG_MIN;
    unsigned shift = 0;
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        // An offset is negative if the compiler used the superclass's tail padding.
        if (*ivar->offset < lowest) lowest = *ivar->offset;
        if (*ivar->offset + (long)ivar->size > highest) highest = *ivar->offset + (long)ivar->size;
        if (ivar->alignment_shift > shift) shift = ivar->alignment_shift;
    }
    cls->instance_size = start;
    if (highest == LONG_MIN) return;
    long slide = (long)round_up(start - lowest + compiled_end, (size_t)1 << shift) - compiled_end;
    FOR_EACH_ENTRY(ivar, cls->ivars) *ivar->offset += (int)slide;
    cls->instance_size = slide + (highest < compiled_end ? highest : compiled_end);
    class_raise_alignment(cls, shift);
}

static void link_one(Class cls, Class superclass) {
    cls->sends = cls->lookups = (Cache *)&empty_cache;
    class_set_parent(cls, superclass);
}

void class_link(Class cls) {
    if (class_is(cls, CLASS_LINKED | CLASS_META)) return;
    Class superclass = cls->superclass, meta = cls->isa;
    if (superclass) {
        class_link(superclass);
        class_raise_alignment(cls, __builtin_ctzl(class_alignment(superclass)));
    }
    place_ivars(cls, superclass ? superclass->instance_size : 0);
    if (cls->instance_size < (long)sizeof(Class)) cls->instance_size = sizeof(Class);
    link_one(cls, superclass);
    // A hidden class borrows the metaclass of the class that it stands for.
    if (!class_is(cls, CLASS_HIDDEN)) {
        meta->isa = superclass ? superclass->isa->isa : meta;
        meta->sole_instance = cls;
        if (meta->methods) class_mark(cls, CLASS_HAS_CLASS_METHODS);
        meta->instance_size = sizeof *cls;
        link_one(meta, superclass ? superclass->isa : cls);
        class_mark(meta, CLASS_LINKED | CLASS_UNCOUNTED);
    }
    if (UNLIKELY(runtime_callbacks.class_did_link)) runtime_callbacks.class_did_link(cls);
    class_mark(cls, CLASS_LINKED);
}

void class_define(Class cls, Class meta, Class superclass, const char *name, uint64_t flags) {
    *meta = (struct objc_class){.name = name, .flags = CLASS_META | (flags & CLASS_DYNAMIC)};
    *cls = (struct objc_class){.isa = meta, .superclass = superclass, .name = name, .flags = flags};
    class_link(cls);
}

bool class_descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor) cls = load_acquire(&cls->superclass);
    return cls;
}

bool class_descends_from_name(Class cls, const char *ancestor) {
    while (cls && (class_is(cls, CLASS_META) || strcmp(cls->name, ancestor) != 0))
        cls = load_acquire(&cls->superclass);
    return cls;
}
