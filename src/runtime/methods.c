// After a method changes, each affected cache entry is rewritten in place. A racing send therefore
// calls the old function or the new one, and a send that starts later calls the new one.
#include "runtime/methods.h"

#include "runtime/boxed.h"
#include "runtime/cache.h"
#include "runtime/encoding.h"
#include "runtime/selector.h"
#include "runtime/traits.h"

#include <string.h>

enum { MOST_METHODS_TO_SCAN = 16 };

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

// An unrelated method that happens to have the same name does not override.
static bool answers(Method method, SEL selector) {
    const char *types = selector ? selector->types : NULL, *own = method->selector->types;
    return !types || types == own || is_boxed(selector) || is_boxed(method->selector) ||
           (encodings_share_convention(types, own) && encodings_agree_on_objects(types, own));
}

static Method scan(Class cls, const char *name, SEL selector) {
    for (MethodList *list = cls->methods; list; list = list->next) {
        FOR_EACH_ENTRY(method, list) {
            if (selector_name(method->selector) == name && answers(method, selector)) return method;
        }
    }
    return NULL;
}

unsigned methods_count(Class cls) {
    unsigned count = 0;
    for (const MethodList *list = cls->methods; list; list = list->next) count += list->count;
    return count;
}

static Method find_by_name(Class cls, const char *name) {
    ASSERT(load_relaxed(&runtime_lock.held));
    if (!cls->methods) return NULL;
    Table *index = index_of(cls);
    if (index) return table_get(index, name);
    if (methods_count(cls) <= MOST_METHODS_TO_SCAN) return scan(cls, name, NULL);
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

static id give_self(id self) { return self; }

static Method method_if_ignored(const char *name) {
    static const char *const names[] = {"retain", "release", "autorelease", "retainCount",
                                        "dealloc"};
    static struct objc_selector selectors[COUNT_OF(names)];
    static struct objc_method methods[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) != 0) continue;
        if (methods[i].imp) return &methods[i];
        selectors[i] = (struct objc_selector){(uintptr_t)names[i], "@16@0:8"};
        methods[i] =
            (struct objc_method){(IMP)(void *)give_self, &selectors[i], selectors[i].types};
        return &methods[i];
    }
    return NULL;
}

static Lookup search(Class cls, SEL selector, Class *owner) {
    const char *name = selector_name(selector);
    Method ignored = UNLIKELY(counts_are_ignored) ? method_if_ignored(name) : NULL;
    if (ignored) return *owner = cls, (Lookup){ignored, false};
    Method nearest = NULL;
    for (; cls; cls = cls->superclass) {
        Method named = find_by_name(cls, name);
        if (!named) continue;
        Method method = answers(named, selector) ? named : scan(cls, name, selector);
        if (method || !nearest) *owner = cls;
        if (method) return (Lookup){method, needs_adapter(selector, method)};
        if (!nearest) nearest = named;
    }
    return (Lookup){
        nearest, nearest && !encodings_share_convention(selector->types, nearest->selector->types)};
}

Lookup method_search(Class cls, SEL selector) {
    Class owner;
    return search(cls, selector, &owner);
}

// A Method does not know its class, so those that programs have been given are noted here.
static Table owners;

static void note_owner(Method method, Class owner) {
    if (!table_find(&owners, method)) table_add(&owners, (uintptr_t)method, owner);
}

void methods_note_owner(Class cls) {
    const MethodList **noted = &class_state(cls)->methods_with_owner;
    for (MethodList *list = cls->methods; list != *noted; list = list->next)
        FOR_EACH_ENTRY(method, list) note_owner(method, cls);
    *noted = cls->methods;
}

void methods_forget_owner(Class cls) {
    for (MethodList *list = cls->methods; list; list = list->next) {
        FOR_EACH_ENTRY(method, list) {
            TableEntry *entry = table_find(&owners, method);
            if (entry) table_remove(&owners, entry);
        }
    }
}

static bool has_method(Class cls, Method method) {
    for (const MethodList *list = cls->methods; list; list = list->next)
        if (method >= list->entries && method < ENTRY_AT(list, list->count)) return true;
    return false;
}

// A slot is a Method too, and not every slot is noted.
Class method_find_owner(Method method) {
    Class cls = table_get(&owners, method);
    if (!cls)
        while ((cls = class_next(Nil, cls)) && !has_method(cls, method)) continue;
    return cls;
}

static void *packed(Lookup lookup) { return (char *)lookup.method + lookup.mismatched; }

SLOW_PATH static Lookup lookup_slow(Class cls, SEL selector) {
    LOCK_RUNTIME_FOR_SCOPE;
    class_link(cls);
    Class owner;
    Lookup lookup = search(cls, selector, &owner);
    if (lookup.method) note_owner(lookup.method, owner);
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

bool method_is_known_not_to_fit(Class cls, SEL selector) {
    if (!cache_find(&cls->lookups, selector_key(selector))) return false;
    Lookup lookup = method_lookup(cls, selector);
    return !lookup.method || lookup.mismatched;
}

// The last answer that a class inherited. A walk meets its siblings next, which mostly share it.
typedef struct {
    Class superclass;
    SEL selector;
    Lookup lookup;
} Inherited;

FAST_PATH Lookup search_sharing(Class cls, SEL selector, Inherited *last) {
    if (method_of_class(cls, selector)) return method_search(cls, selector);
    if (last->superclass != cls->superclass || last->selector != selector)
        *last = (Inherited){cls->superclass, selector, method_search(cls->superclass, selector)};
    return last->lookup;
}

// Returns whether the class had cached anything for the selector.
FAST_PATH bool refresh_entry(Class cls, SEL selector, Inherited *last) {
    CacheEntry *send = cache_find(&cls->sends, selector->key);
    CacheEntry *known = cache_find(&cls->lookups, selector->key);
    if (!send && !known) return false;
    Lookup lookup = search_sharing(cls, selector, last);
    if (known) store_release(&known->value, packed(lookup));
    if (send && lookup.method && !lookup.mismatched)
        store_release(&send->value, (void *)lookup.method->imp);
    else if (send)
        cache_forget(send);
    return true;
}

// Brings `top` and its subclasses up to date for one name.
static void refresh(Class top, const char *name) {
    if (!class_is(top, CLASS_CACHES_BELOW)) return;
    SEL first = selector_first_variant(name);
    bool affects_traits = traits_depend_on(name), was_cached = false;
    Inherited last = {0};
    for (Class cls = Nil; (cls = class_next_caching(top, cls));) {
        for (SEL variant = first; variant; variant = selector_next_variant(variant))
            was_cached |= refresh_entry(cls, variant, &last);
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
    tell_release(list->entries);
    methods_attach(cls, list);
}

void method_replace(Class owner, Method method, IMP imp) {
    tell_release(method);
    store_release(&method->imp, imp);
    if (!owner) return;
    const char *name = selector_name(method->selector);
    traits_note_replacement(owner, name);
    refresh(owner, name);
    objc_method_cache_version++;
}

static void refresh_cache(Class cls, Cache *cache) {
    for (const CacheEntry *entry = NULL; (entry = cache_next(cache, entry));)
        refresh_entry(cls, selector_with_key(entry->key), &(Inherited){0});
}

void methods_refresh_all(Class top) {
    for (Class cls = Nil; (cls = class_next_caching(top, cls));) {
        refresh_cache(cls, cls->sends);
        refresh_cache(cls, cls->lookups);
        traits_forget(cls);
    }
    objc_method_cache_version++;
}
