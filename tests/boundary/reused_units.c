// A large block is scanned to its end, also in units that once held small blocks.
#include "collect.h"

enum { SLOTS = 256 * KB / sizeof(void *), TABLES = 64, CELLS = 1 << 20, CELL_SIZE = 40 };
static void **volatile list, **volatile tables[TABLES];

static void fill_and_empty_small_units(void) {
    for (size_t i = 0; i < CELLS; i++) {
        void **cell = autumn_gc_allocate(CELL_SIZE);
        *cell = list;
        list = cell;
    }
    // Apart, so that a stale word keeps only one.
    for (void **cell; (cell = list); *cell = NULL) list = *cell;
}

static void make_tables(void) {
    for (unsigned i = 0; i < TABLES; i++) {
        tables[i] = autumn_gc_allocate(SLOTS * sizeof(void *));
        tables[i][SLOTS - 1] = new_sample(i);
    }
}

int main(void) {
    run_and_wipe(fill_and_empty_small_units);
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    run_and_wipe(make_tables);
    collect_and_overwrite();
    for (unsigned i = 0; i < TABLES; i++) CHECK(is_intact(tables[i][SLOTS - 1], i));
}
