// Freed objects that are kept, with a class that has no methods, so that any use of one is caught.
// The oldest are really freed once they take too much memory.
#pragma once

#include "runtime/class.h"

// The limit counts their memory, and that of their records.
void zombies_start(size_t most_bytes);

// For a new object, counted or collected.
void zombies_expect(id object);
// For a counted object that is torn down. False if its memory is to be freed now.
bool zombies_adopt(id object);

// The class that an object has, or that a zombie had.
const char *zombie_class_name(id object);
// False if the object is not being kept. The chain is zero for one that the collector freed.
bool zombie_find_death(const void *object, uint32_t *chain);
