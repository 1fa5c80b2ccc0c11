// A range of roots ends before its second address, and `GC_reachable_here` holds a block until
// there.
#include "support/boehm.h"

static void **memory;
static Watch *first, *last, *beyond;

static void fill(void) {
    first = watch(memory[0] = new_block(1));
    last = watch(memory[3] = new_block(2));
    beyond = watch(memory[4] = new_block(3));
}

static void hold_to_the_end(void) {
    void *block = new_block(1);
    first = watch(block);
    CHECK(!is_gone(first));
    GC_reachable_here(block);
}

int main(void) {
    GC_INIT();
    memory = calloc(8, sizeof *memory);
    GC_add_roots(memory, memory + 4);
    GC_add_roots(memory, memory + 4);
    GC_add_roots(memory + 6, memory + 6);
    run_and_wipe(fill);
    CHECK(is_gone(beyond) && !has_died(first) && !has_died(last));
    GC_remove_roots(memory, memory + 2);
    CHECK(!is_gone(first));
    GC_remove_roots(memory, memory + 4);
    CHECK(is_gone(first) && has_died(last));

    run_and_wipe(hold_to_the_end);
    CHECK(is_gone(first));
}
