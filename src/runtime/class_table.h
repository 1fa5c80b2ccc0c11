// Classes by name. These are called under the runtime lock.
#pragma once

#include "runtime/class.h"

// Does not know aliases.
Class class_table_find(const char *name);
// Takes the name from any class that has it.
void class_table_put(Class cls);
void class_table_remove(Class cls);
bool class_table_add_alias(const char *name, Class cls);
