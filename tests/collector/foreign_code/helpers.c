#include "helpers.h"

#include <autumn/gc.h>
#include <stdlib.h>
#include <unistd.h>

static void *global, **memory, **state;

void foreign_keep(void *block) { global = block; }
void *foreign_kept(void) { return global; }

void foreign_keep_in_malloc_memory(void *block) {
    if (!memory) memory = malloc(sizeof *memory);
    *memory = block;
}

void *foreign_kept_in_malloc_memory(void) { return *memory; }

void foreign_store(void **slot, void *value) { *slot = value; }

void foreign_move(void **to, void **from, size_t index) {
    to[index] = from[0];
    from[0] = NULL;
}

void *foreign_carry(void **slot, void (*meanwhile)(void)) {
    void *carried = *slot;
    *slot = NULL;
    meanwhile();
    return carried;
}

void foreign_gather(void **results, size_t count, void *(*make)(unsigned),
                    void (*meanwhile)(void)) {
    void *gathered[count];
    for (unsigned i = 0; i < count; i++) gathered[i] = make(i);
    meanwhile();
    for (size_t i = 0; i < count; i++) results[i] = gathered[i];
}

void *foreign_allocate(unsigned seed) {
    unsigned *block = autumn_gc_allocate(40);
    *block = seed + 1;
    return block;
}

void foreign_open_state(void *(*allocate)(unsigned)) { state = allocate(0); }
void foreign_store_in_state(void *value) { state[1] = value; }

static void *run_errand(void *argument) {
    Errand *errand = argument;
    while (*errand->stage < 1) usleep(100);
    errand->callback();
    *errand->stage = 2;
    while (*errand->stage < 3) usleep(100);
    return NULL;
}

pthread_t foreign_start_thread(Errand *errand) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, errand) != 0) abort();
    return thread;
}
