// What the three public faces share beyond autumn/gc.h.
#pragma once

#include "collector/mutator.h"

// The program's own allocation: it may first run Boehm's finalizers, and a failure goes to its
// hooks.
void *allocate_for_program(size_t size, size_t alignment, Kind kind);
// The assembly file exports these under their public names.
void *allocate_scanned(size_t size);
void *allocate_unscanned(size_t size);
void *reallocate(void *pointer, size_t size);

// Runs those finalizers, or tells the program that they are due.
void offer_finalizers(void);

// These zero the stack below the caller, where dead pointers linger: all that scans have reached,
// or enough for the collector's own frames, which have gaps that they never write.
void clear_dead_stack(void);
void clear_own_frames(void);

OBJC_PUBLIC void *autumn_gc_memmove(void *destination, const void *source, size_t size);
