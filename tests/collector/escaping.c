// A block is local until something shared points to it. All that it reaches escapes with it.
#include "support/workload.h"

static Cell *volatile global;
static _Thread_local Cell *volatile thread_local_cell;

static void into_global(Cell *cell) { global = cell; }
static void into_thread_local(Cell *cell) { thread_local_cell = cell; }
static void into_shared_block(Cell *cell) { global->next = cell; }
static void into_count(Cell *cell) { autumn_gc_retain(cell); }

static void into_malloc_memory(Cell *cell) {
    Cell *volatile *memory = malloc(sizeof *memory);
    *memory = cell;
    free((void *)memory);
}

static void into_unscanned_block(Cell *cell) {
    *(Cell *volatile *)autumn_gc_allocate_unscanned(sizeof cell) = cell;
}

int main(void) {
    void (*const ways[])(Cell *) = {into_global, into_thread_local,  into_shared_block,
                                    into_count,  into_malloc_memory, into_unscanned_block};
    // A local collection would publish what the stack holds.
    autumn_gc_disable();
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        Cell *bystander = new_list(3 * CELL_STRIDE), *list = bystander->next;
        CHECK(autumn_gc_is_local(list) && autumn_gc_is_local(&list->next->value));
        ways[i](list);
        CHECK(!autumn_gc_is_local(list) && !autumn_gc_is_local(list->next));
        CHECK(autumn_gc_is_local(bystander));
    }
    CHECK(!autumn_gc_is_local(NULL) && !autumn_gc_is_local(ways));
}
