// Finding and changing methods. All but method_lookup are called under the runtime lock.
#pragma once

#include "runtime/class.h"

typedef struct {
    Method method;
    bool mismatched; // The only method of that name has another calling convention.
} Lookup;

// Cached, and free of locks after the first time. Never runs +initialize.
Lookup method_lookup(Class cls, SEL selector);

Lookup method_search(Class cls, SEL selector);
// The class's own method of that name, whatever its types.
Method method_of_class(Class cls, SEL selector);
// The class from which `cls` gets a method, or Nil.
Class method_owner(Class cls, SEL selector);

void methods_attach(Class cls, MethodList *list);
// Adds a method, even if the class has one of that name.
void method_add(Class cls, SEL selector, IMP imp);
void method_replace(Class owner, Method method, IMP imp);
// For a change that may affect any selector of the class and its subclasses.
void methods_forget_all(Class top);
