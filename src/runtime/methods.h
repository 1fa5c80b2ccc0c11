// Finding and changing methods. All but the first three are called under the runtime lock.
#pragma once

#include "runtime/cache.h"
#include "runtime/class.h"

typedef struct {
    Method method;
    bool mismatched; // The method has another calling convention, or needs an adapter.
} Lookup;

enum { MISMATCHED_BIT = 1 }; // How a class's cache of lookups holds that field.

// NULL unless the class is initialised, and an earlier lookup found a method that fits.
FAST_PATH Method method_if_cached(Class cls, SEL selector) {
    if (UNLIKELY(!class_is(cls, CLASS_INITIALIZED))) return NULL;
    const CacheEntry *entry = cache_find(&cls->lookups, load_relaxed(&selector->key));
    if (UNLIKELY(!entry)) return NULL;
    Method method = load_acquire(&entry->value);
    return UNLIKELY((uintptr_t)method & MISMATCHED_BIT) ? NULL : method;
}

// Cached, and free of locks after the first time. Never runs +initialize.
Lookup method_lookup(Class cls, SEL selector);
// Whether an earlier lookup in a linked class found no method, or a mismatched one.
bool method_is_known_not_to_fit(Class cls, SEL selector);

unsigned methods_count(Class cls);
Lookup method_search(Class cls, SEL selector);
// The class's own method of that name, whatever its types.
Method method_of_class(Class cls, SEL selector);
// The class from which `cls` gets a method, or Nil.
Class method_owner(Class cls, SEL selector);

void methods_attach(Class cls, MethodList *list);
// Adds a method, even if the class has one of that name.
void method_add(Class cls, SEL selector, IMP imp);
void method_replace(Class owner, Method method, IMP imp);

// Nil for a slot that belongs to no class. It is quick for a method whose owner has been noted.
Class method_find_owner(Method method);
void methods_note_owner(Class cls);
void methods_forget_owner(Class cls);

// For a change that may affect any selector of the class and its subclasses.
void methods_refresh_all(Class top);
