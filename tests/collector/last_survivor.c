// Row 37: once the allocating function has returned, an exhaustive collection reclaims every block.
// The program clears neither its stack nor a register.
#include "collect.h"

enum { BLOCKS = 10000 };
static Watch *watches[BLOCKS];

NOINLINE static void allocate_all(void) {
    void *previous = NULL;
    for (int i = 0; i < BLOCKS; i++) {
        // One stale pointer to the last would keep them all.
        void **block = autumn_gc_allocate(16 + i % 200);
        *block = previous;
        watches[i] = watch(previous = block);
    }
}

int main(void) {
    allocate_all();
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    for (int i = BLOCKS; i-- > 0;) {
        char root[200];
        if (!has_died(watches[i]) && autumn_gc_find_root(watches[i]->link, root, sizeof root))
            fprintf(stderr, "block %d is held by %s\n", i, root);
        CHECK(has_died(watches[i]));
    }
    CHECK(autumn_gc_get_statistics().shared_bytes == 0);
}
