// So many slots are remembered that the lists are full, and later ones only flag their units.
#include "../support/cycles.h"

enum { STORES = 600 * 1000 };
static const size_t LARGE_BOXES = 200 * KB / sizeof(Box);

static Box *volatile busy, *volatile small, *volatile large;

static void store_young_blocks(void) {
    void *young = new_box(NULL);
    for (int i = 0; i < STORES; i++) busy->contents = young;
    small->contents = new_sample(SEED);
    large[LARGE_BOXES - 1].contents = new_sample(SEED);
}

int main(void) {
    busy = new_box(NULL);
    small = autumn_gc_allocate(KB);
    large = autumn_gc_allocate(LARGE_BOXES * sizeof(Box));
    autumn_gc_collect(AUTUMN_GC_FULL);
    run_and_wipe(store_young_blocks);
    finish_cycle(start_cycle_until(HAS_CLOSED));
    CHECK(is_intact(small->contents, SEED));
    CHECK(is_intact(large[LARGE_BOXES - 1].contents, SEED));
}
