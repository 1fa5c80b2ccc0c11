// After a method changes, each affected cache entry is rewritten in place. A racing send therefore
// calls the old function or the new one, and a send that starts later calls the new one.
#include "runtime/methods.h"

#include "runtime/cache.h"
#include "runtime/encoding.h"
#include "runtime/selector.h"
#include "runtime/traits.h"

enum { MOST_METHODS_TO_SCAN = 16, MISMATCHED_BIT = 1 };

_Atomic(uint64_t) objc_method_cache_version = 1;

static void index_list(Table *index, const MethodList *list, bool overrides) {
    FOR_EACH_ENTRY(method, list) {
        const char *name = selector_name(method->selector);
        TableEntry *entry = table_find(index, name);
        if (!entry)
            table_add(index, (uintptr_t)name, (void *)method);
        else if (overrides)
            entry->value = (void *)method;
    }
}

static Table *index_of(Class cls) {
    ClassState *state = load_acquire(&cls->state);
    return state && state->methods_by_name.count ? &state->methods_by_name : NULL;
}

static Method scan(Class cls, const char *name, const char *types) {
    for (MethodList *list = cls->methods; list; list = list->next) {
        FOR_EACH_ENTRY(method, list) {
            if (selector_name(method->selector) == name &&
                encodings_share_convention(types, method->selector->types))
                return method;
        }
    }
    return NULL;
}

static Method find_by_name(Class cls, const char *name) {
    ASSERT(runtime_lock.held);
    Table *index = index_of(cls);
    if (index) return table_get(index, name);
    size_t count = 0;
    for (const MethodList *list = cls->methods; list; list = list->next) count += list->count;
    if (count <= MOST_METHODS_TO_SCAN) return scan(cls, name, NULL);
    index = &class_state(cls)->methods_by_name;
    for (const MethodList *list = cls->methods; list; list = list->next)
        index_list(index, list, false);
    return table_get(index, name);
}

Method method_of_class(Class cls, SEL selector) {
    return find_by_name(cls, selector_name(selector));
}

Class method_owner(Class cls, SEL selector) {
    while (cls && !method_of_class(cls, selector)) cls = cls->superclass;
    return cls;
}

// A method with another calling convention does not override one that the caller can call.
Lookup method_search(Class cls, SEL selector) {
    const char *name = selector_name(selector);
    Method mismatched = NULL;
    for (; cls; cls = cls->superclass) {
        Method method = find_by_name(cls, name);
        if (!method) continue;
        if (!encodings_share_convention(selector->types, method->selector->types)) {
            if (!mismatched) mismatched = method;
            method = scan(cls, name, selector->types);
        }
        if (method) return (Lookup){method, false};
    }
    return (Lookup){mismatched, mismatched != NULL};
}

static void *packed(Lookup lookup) { return (char *)lookup.method + lookup.mismatched; }

SLOW_PATH static Lookup lookup_slow(Class cls, SEL selector) {
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
    Lookup lookup = method_search(cls, selector);
    if (!class_is(cls, CLASS_LINKED)) return lookup;
    class_note_caching(cls);
    cache_set(&cls->lookups, selector_key(selector), packed(lookup));
    return lookup;
}

Lookup method_lookup(Class cls, SEL selector) {
    const CacheEntry *entry =
        class_is(cls, CLASS_LINKED) ? cache_find(&cls->lookups, selector_key(selector)) : NULL;
    if (UNLIKELY(!entry)) return lookup_slow(cls, selector);
    uintptr_t value = (uintptr_t)load_acquire(&entry->value);
    return (Lookup){(Method)(value & ~(uintptr_t)MISMATCHED_BIT), value & MISMATCHED_BIT};
}

// Returns whether the class had cached anything for the selector.
static bool refresh_entry(Class cls, SEL selector) {
    CacheEntry *send = cache_find(&cls->sends, selector->key);
    CacheEntry *known = cache_find(&cls->lookups, selector->key);
    if (!send && !known) return false;
    Lookup lookup = method_search(cls, selector);
    if (known) store_release(&known->value, packed(lookup));
    // Methods are never removed, so a cached mismatch was already allowed to go to its method.
    if (send && lookup.method) store_release(&send->value, (void *)lookup.method->imp);
    return true;
}

// Brings `top` and its subclasses up to date for one name. With Nil for `top`, every class.
static void refresh(Class top, const char *name) {
    if (top && !class_is(top, CLASS_CACHES_BELOW)) return;
    SEL first = selector_first_variant(name);
    bool affects_traits = traits_depend_on(name), was_cached = false;
    for (Class cls = Nil; (cls = class_next_caching(top, cls));) {
        for (SEL variant = first; variant; variant = selector_next_variant(variant))
            was_cached |= refresh_entry(cls, variant);
        if (affects_traits) traits_forget(cls);
    }
    if (was_cached) objc_method_cache_version++;
}

void methods_attach(Class cls, MethodList *list) {
    if (!list) return;
    FOR_EACH_ENTRY(method, list) traits_note_replacement(cls, selector_name(method->selector));
    list->next = cls->methods;
    store_release(&cls->methods, list);
    if (index_of(cls)) index_list(index_of(cls), list, true);
    FOR_EACH_ENTRY(method, list) refresh(cls, selector_name(method->selector));
}

void method_add(Class cls, SEL selector, IMP imp) {
    MethodList *list = class_allocate(cls, sizeof *list + sizeof *list->entries);
    *list = (MethodList){.count = 1, .entry_size = sizeof *list->entries};
    list->entries[0] = (struct objc_method){imp, selector, selector->types};
    methods_attach(cls, list);
}

// A Method does not know its class. Few names make it worth finding.
static void note_replacement_in_owner(Method method, const char *name) {
    if (!traits_depend_on(name)) return;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (find_by_name(cls, name) == method) traits_note_replacement(cls, name);
}

void method_replace(Class owner, Method method, IMP imp) {
    const char *name = selector_name(method->selector);
    if (owner)
        traits_note_replacement(owner, name);
    else
        note_replacement_in_owner(method, name);
    store_release(&method->imp, imp);
    refresh(owner, name);
    objc_method_cache_version++;
}

void methods_forget_all(Class top) {
    for (Class cls = Nil; (cls = class_next_caching(top, cls));) {
        cache_forget_all(cls->sends);
        cache_forget_all(cls->lookups);
        traits_forget(cls);
    }
    objc_method_cache_version++;
}
