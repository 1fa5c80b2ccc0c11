// Built with plain clang.
#pragma once

#include <pthread.h>
#include <stddef.h>

void foreign_keep(void *block);
void *foreign_kept(void);
void foreign_keep_in_malloc_memory(void *block);
void *foreign_kept_in_malloc_memory(void);
void foreign_store(void **slot, void *value);
void foreign_move(void **to, void **from, size_t index);

// Each calls `meanwhile` while the pointers are only in its own frame.
void *foreign_carry(void **slot, void (*meanwhile)(void));
void foreign_gather(void **results, size_t count, void *(*make)(unsigned), void (*meanwhile)(void));

void *foreign_allocate(unsigned seed);

// The state is a block from `allocate`, which a global holds.
void foreign_open_state(void *(*allocate)(unsigned));
void foreign_store_in_state(void *value);

// A thread that sleeps until `*stage` is 1, calls back, and sleeps until it is 3.
typedef struct {
    _Atomic int *stage;
    void (*callback)(void);
} Errand;
pthread_t foreign_start_thread(Errand *errand);
