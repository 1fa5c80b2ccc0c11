// Ranges are added in no order, and a removal takes just those that lie wholly within it.
#include "support/boehm.h"

enum { RANGES = 300, WORDS = 4, FROM = 100, TO = 200 };
static void **memory;
static Watch *watches[RANGES];

static void add_ranges(void) {
    for (int turn = 0; turn < RANGES; turn++) {
        int i = turn * 7 % RANGES;
        GC_add_roots(memory + i * WORDS, memory + i * WORDS + WORDS / 2);
        watches[i] = watch(memory[i * WORDS] = new_block(i));
    }
}

int main(void) {
    GC_INIT();
    memory = calloc(RANGES * WORDS, sizeof *memory);
    run_and_wipe(add_ranges);
    GC_remove_roots(memory + FROM * WORDS + 1, memory + TO * WORDS + 1);
    collect_several_times();
    for (int i = 0; i < RANGES; i++) CHECK(has_died(watches[i]) == (i > FROM && i < TO));
    GC_remove_roots(memory, memory + RANGES * WORDS);
    collect_several_times();
    for (int i = 0; i < RANGES; i++) CHECK(has_died(watches[i]));
}
