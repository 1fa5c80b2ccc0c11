// A span's owner meets a stale pointer into a block that is half swept. When the block is handed
// out again, all of it must be local, or a pointer to its end would not keep it.
#include "../support/cycles.h"

// The sweeper reads all the states of such a block at once.
enum { SIZE = 120, BLOCKS_IN_SPAN = 64 * KB / SIZE, LAST_BYTE = SIZE - 1 };

static Hidden dead;

// It lies beyond the first blocks that a new owner of the span will look at.
static void make_dead_block(void) {
    make_local_garbage(BLOCKS_IN_SPAN / 2 * SIZE, SIZE);
    dead = hide(make_shared(autumn_gc_allocate(SIZE)));
}

int main(void) {
    run_and_wipe(make_dead_block);
    Gate *gate = start_cycle_until("collector: has swept a granule");
    make_local_garbage(SIZE, SIZE);
    make_shared((char *)reveal(dead) + LAST_BYTE);
    finish_cycle(gate);

    char *block = NULL;
    for (int i = 0; i < BLOCKS_IN_SPAN && hide(block) != dead; i++)
        block = autumn_gc_allocate(SIZE);
    CHECK(hide(block) == dead);
    CHECK(autumn_gc_is_local(block + LAST_BYTE));
}
