// Who may use what. Methods, functions, properties and slots go by their names or keys, so a
// message may reach any method of its selector.
#ifndef AUTUMN_MIGRATE_CALLS_H
#define AUTUMN_MIGRATE_CALLS_H

#include <stdbool.h>

// Stands for any block, as a caller and as what is used.
#define ANY_BLOCK "^"
// Stands for all code whose pool would end sooner under ARC.
#define SHORT_POOL "short pool"

// The name of one class's -dealloc. That of all of them is "dealloc".
const char *calls_dealloc_of(const char *class_name);

void calls_note(const char *caller, const char *used);
// Directly or not. It is for when all files have been read.
bool calls_reach(const char *caller, const char *used);

#endif
