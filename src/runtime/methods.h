// Finding and changing methods. All but the first two are called under the runtime lock.
#pragma once

#include "runtime/class.h"

typedef struct {
    Method method;
    bool mismatched; // The only method of that name has another calling convention.
} Lookup;

// Cached, and free of locks after the first time. Never runs +initialize.
Lookup method_lookup(Class cls, SEL selector);
// Whether an earlier lookup in a linked class found no method, or a mismatched one.
bool method_is_known_not_to_fit(Class cls, SEL selector);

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
void method_note_owner(Method method, Class owner);
void methods_forget_owner(Class cls);

// For a change that may affect any selector of the class and its subclasses.
void methods_refresh_all(Class top);
