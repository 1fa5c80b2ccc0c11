// With no call to collect, finalizers run inside the allocations of program threads, each once.
#include "support/boehm.h"

#include <stdatomic.h>

enum { THREADS = 3, BLOCKS = 100000 };
static _Thread_local bool is_program_thread;
static atomic_char runs[THREADS * BLOCKS];
static atomic_int made, finalized;

static void finalize(void *block, void *number) {
    CHECK(is_program_thread && is_intact(block, (uintptr_t)number));
    CHECK(runs[(uintptr_t)number]++ == 0);
    finalized++;
}

static void *allocate(void *unused) {
    is_program_thread = true;
    for (int i = 0; i < BLOCKS; i++) {
        uintptr_t number = made++;
        GC_register_finalizer(new_block(number), finalize, (void *)number, NULL, NULL);
    }
    return unused;
}

int main(void) {
    GC_INIT();
    alarm(100);
    is_program_thread = true;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) threads[i] = start_thread(allocate, NULL);
    for (int i = 0; i < THREADS; i++) join_thread(threads[i]);
    // Even garbage that never escapes gets the waiting ones run.
    while (finalized < made / 4) CHECK(GC_MALLOC(100) != NULL);
    collect_several_times();
    CHECK(finalized == made);
}
