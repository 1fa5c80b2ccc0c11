// What code built without --gc does behind the collector's back.
#pragma once

#include <semaphore.h>

// Follows two pointers from `outer`, and keeps what it finds in a global.
void keep_innermost(void *outer);
void *kept_innermost(void);

void add_roots_as_foreign_code(void *start, void *end);

// Starts a thread that the collector does not know of until it makes the call.
void call_when_posted(sem_t *signal, void (*callback)(void));
