// A range is a root from when it is added until a range around it is removed.
#include "support/subject.h"

enum { SLOTS = 64 };
static void **memory;

static void store_then_add(void) {
    void *volatile block = new_subject();
    memory[SLOTS - 1] = block;
    autumn_gc_add_roots(memory, SLOTS * sizeof *memory);
    GC_reachable_here(block);
}

static void add_then_store(void) {
    autumn_gc_add_roots(memory + 8, 8 * sizeof *memory);
    autumn_gc_collect(AUTUMN_GC_FULL);
    memory[8] = new_subject();
}

static void add_with_odd_ends(void) {
    autumn_gc_add_roots((char *)memory + 3, 2 * sizeof *memory);
    memory[1] = new_subject();
}

static void add_then_remove_others(void) {
    add_then_store();
    autumn_gc_add_roots(memory, 8 * sizeof *memory);
    autumn_gc_remove_roots(memory, 12 * sizeof *memory);
}

static void remove_all(void) { autumn_gc_remove_roots(memory, SLOTS * sizeof *memory); }

int main(void) {
    void (*const ways[])(void) = {store_then_add, add_then_store, add_with_odd_ends,
                                  add_then_remove_others};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        memory = calloc(SLOTS, sizeof *memory);
        check_holder(ways[i], remove_all);
        free(memory);
    }
}
