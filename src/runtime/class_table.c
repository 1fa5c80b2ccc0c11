#include "runtime/class_table.h"

#include "os/own_memory.h"

#include <objc/hooks.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Class cls;
    char name[];
} Alias;

static Table classes, aliases;

// Recent answers, which are read without the lock. Only compiled classes, as those are never freed.
static Class recent[256];

static Class *recent_place(const char *name) { return &recent[hash_text(name) % COUNT_OF(recent)]; }

static BOOL no_class(const char *name, Class *found) {
    (void)name, (void)found;
    return NO;
}

Class (*_objc_lookup_class)(const char *name);
static objc_hook_getClass apple_hook = no_class;

static bool class_has_name(const void *cls, const void *name) {
    return strcmp(((Class)cls)->name, name) == 0;
}

static bool alias_has_name(const void *alias, const void *name) {
    return strcmp(((const Alias *)alias)->name, name) == 0;
}

static TableEntry *class_entry(const char *name) {
    ASSERT(load_relaxed(&runtime_lock.held));
    return table_find_matching(&classes, hash_text(name), class_has_name, name);
}

Class class_table_find(const char *name) {
    const TableEntry *entry = class_entry(name);
    return entry ? entry->value : Nil;
}

void class_table_put(Class cls) {
    TableEntry *entry = class_entry(cls->name);
    if (!entry) return table_add(&classes, hash_text(cls->name), cls);
    entry->value = cls;
    store_relaxed(recent_place(cls->name), Nil);
}

void class_table_remove(Class cls) {
    TableEntry *entry = class_entry(cls->name);
    if (entry && entry->value == cls) table_remove(&classes, entry);
    for (entry = NULL; (entry = table_next(&aliases, entry));) {
        Alias *alias = entry->value;
        if (alias->cls == cls) alias->cls = Nil;
    }
}

static Alias *find_alias(const char *name) {
    const TableEntry *entry = table_find_matching(&aliases, hash_text(name), alias_has_name, name);
    return entry ? entry->value : NULL;
}

bool class_table_add_alias(const char *name, Class cls) {
    if (class_table_find(name)) return false;
    Alias *alias = find_alias(name);
    if (!alias) {
        size_t size = strlen(name) + 1;
        alias = must_allocate(sizeof *alias + size);
        memcpy(alias->name, name, size);
        table_add(&aliases, hash_text(name), alias);
    }
    if (!alias->cls) alias->cls = cls;
    return alias->cls == cls;
}

BOOL class_registerAlias_np(Class cls, const char *alias) {
    LOCK_RUNTIME_FOR_SCOPE;
    return cls && alias && class_table_add_alias(alias, cls);
}

OBJC_PUBLIC Class alias_getClass(const char *name);
Class alias_getClass(const char *name) {
    LOCK_RUNTIME_FOR_SCOPE;
    const Alias *alias = name ? find_alias(name) : NULL;
    return alias ? alias->cls : Nil;
}

Class objc_lookUpClass(const char *name) {
    if (!name) return Nil;
    Class *place = recent_place(name), cls = load_acquire(place);
    if (cls && class_has_name(cls, name)) return cls;
    LOCK_RUNTIME_FOR_SCOPE;
    cls = class_table_find(name);
    if (cls && !class_is(cls, CLASS_DYNAMIC)) store_release(place, cls);
    return cls;
}

Class objc_getClass(const char *name) {
    if (!name) return Nil;
    Class cls = objc_lookUpClass(name);
    if (!cls) cls = alias_getClass(name);
    if (!cls && _objc_lookup_class) cls = _objc_lookup_class(name);
    return cls || load_acquire(&apple_hook)(name, &cls) ? cls : Nil;
}

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous) {
    LOCK_RUNTIME_FOR_SCOPE;
    *previous = apple_hook;
    store_release(&apple_hook, hook);
}

Class objc_getMetaClass(const char *name) {
    Class cls = objc_getClass(name);
    return cls ? cls->isa : Nil;
}

Class objc_getRequiredClass(const char *name) {
    Class cls = objc_getClass(name);
    if (!cls) fatal("the required class %s is not loaded", name ? name : "(null)");
    return cls;
}

Class objc_get_class(const char *name) { return objc_getRequiredClass(name); }

Class objc_get_meta_class(const char *name) { return objc_getRequiredClass(name)->isa; }

Class objc_lookup_class(const char *name) { return objc_getClass(name); }

int objc_getClassList(Class *buffer, int capacity) {
    LOCK_RUNTIME_FOR_SCOPE;
    if (!buffer) return (int)classes.count;
    size_t count = capacity > 0 ? smaller(capacity, classes.count) : 0;
    table_copy_values(&classes, (void **)buffer, count);
    return (int)count;
}

Class *objc_copyClassList(unsigned *count) {
    LOCK_RUNTIME_FOR_SCOPE;
    List list = list_of_length(classes.count);
    table_copy_values(&classes, list.items, list.count);
    return list_hand_over(list, count);
}

// The state is one more than the index of the last entry given.
Class objc_next_class(void **state) {
    LOCK_RUNTIME_FOR_SCOPE;
    uintptr_t position = (uintptr_t)*state;
    if (position > classes.capacity) return Nil;
    TableEntry *entry = table_next(&classes, position ? &classes.entries[position - 1] : NULL);
    if (!entry) return Nil;
    *state = (void *)(entry - classes.entries + 1);
    return entry->value;
}
