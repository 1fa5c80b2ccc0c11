// A large block that grows by small steps seldom moves. What it gains is zero, and is scanned.
#include "support/boehm.h"

enum { STEP = 64, SLOTS = STEP / sizeof(void *), STEPS = 8000 };
static void **volatile block;

static void grow_by_steps(void) {
    int moves = 0;
    for (unsigned step = 0; step < STEPS; step++) {
        void **grown = GC_REALLOC(block, (step + 1) * STEP);
        moves += grown != block;
        CHECK(GC_size(block = grown) >= (step + 1) * STEP);
        for (size_t i = 0; i < SLOTS; i++) CHECK(!grown[step * SLOTS + i]);
        grown[step * SLOTS + SLOTS - 1] = new_block(step);
        if (step % 1000 == 0) collect();
    }
    CHECK(moves < STEPS / 20);
}

// The program may use all that GC_size gives.
static void shrink_and_grow(void) {
    unsigned char *bytes = GC_REALLOC(GC_MALLOC(100 * KB), 110 * KB);
    write_pattern(bytes, GC_size(bytes), 1);
    bytes = GC_REALLOC(GC_REALLOC(bytes, 90 * KB), 130 * KB);
    CHECK(holds_pattern(bytes, 90 * KB, 1));
    for (size_t i = 90 * KB; i < 130 * KB; i++) CHECK(bytes[i] == 0);
}

int main(void) {
    GC_INIT();
    run_and_wipe(grow_by_steps);
    collect_several_times();
    for (unsigned step = 0; step < STEPS; step++)
        CHECK(is_intact(block[step * SLOTS + SLOTS - 1], step));
    shrink_and_grow();
}
