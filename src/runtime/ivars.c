// Describing and adding ivars. Reading and writing them is in objects/ivar_access.c.
#include "runtime/class.h"
#include "runtime/traits.h"

#include <string.h>

enum { LARGEST_ALIGNMENT_SHIFT = 16, LONGEST_NIBBLE = 15, FIRST_LIST_CAPACITY = 8 };

_Static_assert(offsetof(struct objc_ivar, name) == 0, "an index finds the ivar through its name");

static Ivar last_ivar(const IvarList *list) {
    return list && list->count ? (Ivar)ENTRY_AT(list, list->count - 1) : NULL;
}

// Backward, so that the first of two namesakes wins. A list that has moved is indexed afresh.
SLOW_PATH static void index_ivars(Class cls, NameIndex *index) {
    LOCK_RUNTIME_FOR_SCOPE;
    const IvarList *list = cls->ivars;
    for (int i = list->count - 1; i >= 0 && ENTRY_AT(list, i) != index->newest; i--)
        name_index_put(index, &ENTRY_AT(list, i)->name);
    store_release(&index->newest, last_ivar(list));
}

Ivar class_getInstanceVariable(Class cls, const char *name) {
    if (!cls || !name) return NULL;
    class_ensure_linked(cls);
    for (HashedName wanted = name_of(name); cls; cls = cls->superclass) {
        Ivar last = last_ivar(cls->ivars);
        if (!last) continue;
        NameIndex *index = &class_state(cls)->ivars_by_name;
        if (!name_index_covers(index, last)) index_ivars(cls, index);
        Ivar ivar = name_index_find(index, wanted);
        if (ivar) return ivar;
    }
    return NULL;
}

Ivar class_getClassVariable(Class cls, const char *name) {
    return cls ? class_getInstanceVariable(cls->isa, name) : NULL;
}

Ivar *class_copyIvarList(Class cls, unsigned *count) {
    const IvarList *list = cls ? cls->ivars : NULL;
    List found = list_of_length(list ? list->count : 0);
    size_t entry_size = list ? list->entry_size : 0;
    for (unsigned i = 0; i < found.count; i++)
        found.items[i] = (char *)list->entries + i * entry_size;
    return list_hand_over(found, count);
}

const char *ivar_getName(Ivar ivar) { return ivar ? ivar->name : NULL; }

const char *ivar_getTypeEncoding(Ivar ivar) { return ivar ? ivar->type : NULL; }

ptrdiff_t ivar_getOffset(Ivar ivar) { return ivar ? *ivar->offset : 0; }

static bool is_under_construction(Class cls) {
    return class_is(cls, CLASS_DYNAMIC) &&
           !class_is(cls, CLASS_META | CLASS_HIDDEN | CLASS_ANNOUNCED);
}

// A full list doubles. Old copies stay, as callers may point at them.
static Ivar append_ivar(Class cls) {
    IvarList *list = cls->ivars;
    int count = list ? list->count : 0;
    if (!count || (count >= FIRST_LIST_CAPACITY && (count & (count - 1)) == 0)) {
        size_t capacity = count ? 2 * count : FIRST_LIST_CAPACITY;
        list = class_allocate(cls, sizeof *list + capacity * sizeof *list->entries);
        if (count) memcpy(list, cls->ivars, sizeof *list + count * sizeof *list->entries);
        list->entry_size = sizeof *list->entries;
        cls->ivars = list;
    }
    return &list->entries[list->count++];
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment, const char *types) {
    if (!cls || !name || alignment > LARGEST_ALIGNMENT_SHIFT || size > INT_MAX) return NO;
    if (!is_under_construction(cls) || class_getInstanceVariable(cls, name)) return NO;
    LOCK_RUNTIME_FOR_SCOPE;
    // A root class that declares its class pointer means the one that it already has.
    bool is_isa = !cls->superclass && !cls->ivars && strcmp(name, "isa") == 0;
    size_t start = is_isa ? 0 : round_up(cls->instance_size, (size_t)1 << alignment);
    if (start + size > INT_MAX || class_has_subclass(cls)) return NO;
    if (!types) types = "";
    int *offset = class_allocate(cls, sizeof *offset + strlen(name) + 1 + strlen(types) + 1);
    *offset = (int)start;
    char *own_name = (char *)(offset + 1), *own_type = stpcpy(own_name, name) + 1;
    stpcpy(own_type, types);
    *append_ivar(cls) = (struct objc_ivar){.name = own_name,
                                           .type = own_type,
                                           .offset = offset,
                                           .size = size,
                                           .alignment_shift = alignment};
    if ((long)(start + size) > cls->instance_size) cls->instance_size = (long)(start + size);
    class_raise_alignment(cls, alignment);
    traits_forget(cls);
    return YES;
}

static size_t first_own_word(Class cls) {
    return cls->superclass ? class_instance_size(cls->superclass) / sizeof(id) : 0;
}

// Returns the length. With NULL for `layout`, only measures.
static size_t encode_layout(Class cls, Ownership ownership, uint8_t *layout) {
    size_t length = 0, word = first_own_word(cls);
    uint8_t last = 0;
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        if (ivar->ownership != ownership) continue;
        size_t first = *ivar->offset / sizeof(id);
        for (size_t each = first; each < first + ivar->size / sizeof(id); word = ++each) {
            if (length && each == word && (last & LONGEST_NIBBLE) < LONGEST_NIBBLE) {
                last++;
            } else {
                for (; each - word > LONGEST_NIBBLE; word += LONGEST_NIBBLE, length++)
                    if (layout) layout[length] = LONGEST_NIBBLE << 4;
                last = (each - word) << 4 | 1;
                length++;
            }
            if (layout) layout[length - 1] = last;
        }
    }
    return length;
}

static const uint8_t *get_layout(Class cls, Ownership ownership) {
    if (!cls) return NULL;
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
    const uint8_t **known = &class_state(cls)->layouts[ownership == OWNS_WEAK];
    size_t length = *known ? 0 : encode_layout(cls, ownership, NULL);
    if (length) {
        uint8_t *layout = class_allocate(cls, length + 1);
        encode_layout(cls, ownership, layout);
        *known = layout;
    }
    return *known;
}

static bool layout_names(const uint8_t *layout, size_t word) {
    for (size_t end = 0; layout && *layout; layout++) {
        size_t start = end + (*layout >> 4);
        end = start + (*layout & LONGEST_NIBBLE);
        if (word < end) return word >= start;
    }
    return false;
}

static void set_layout(Class cls, Ownership ownership, const uint8_t *layout) {
    if (!cls) return;
    if (!is_under_construction(cls))
        return report("the ivar layout of %s cannot change: the class is in use", cls->name);
    LOCK_RUNTIME_FOR_SCOPE;
    class_state(cls)->layouts[ownership == OWNS_WEAK] =
        layout ? (const uint8_t *)class_copy_text(cls, (const char *)layout) : NULL;
    FOR_EACH_ENTRY(ivar, cls->ivars) {
        if (layout_names(layout, *ivar->offset / sizeof(id) - first_own_word(cls)))
            ivar->ownership = ownership;
        else if (ivar->ownership == ownership)
            ivar->ownership = OWNS_UNSTATED;
    }
}

const uint8_t *class_getIvarLayout(Class cls) { return get_layout(cls, OWNS_STRONG); }

const uint8_t *class_getWeakIvarLayout(Class cls) { return get_layout(cls, OWNS_WEAK); }

void class_setIvarLayout(Class cls, const uint8_t *layout) { set_layout(cls, OWNS_STRONG, layout); }

void class_setWeakIvarLayout(Class cls, const uint8_t *layout) {
    set_layout(cls, OWNS_WEAK, layout);
}
