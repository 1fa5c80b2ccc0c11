// objc_clear_stack wipes dead frames, whose pointers a later, deeper call would make roots again.
#include "support/nodes.h"

enum { WORDS = 2048 };

NOINLINE static void litter_stack(void) {
    id volatile litter[WORDS];
    litter[0] = new_mortal(1);
    for (int i = 1; i < WORDS; i++) litter[i] = litter[0];
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(is_alive(litter[WORDS - 1], 1));
}

NOINLINE static void collect_under_unwritten_frame(void) {
    char unwritten[2 * WORDS * sizeof(id)];
    __asm__ volatile("" : : "r"(unwritten) : "memory");
    autumn_gc_collect(AUTUMN_GC_FULL);
    __asm__ volatile("" : : "r"(unwritten) : "memory");
}

int main(void) {
    id held = new_mortal(2);
    litter_stack();
    objc_clear_stack(0);
    collect_under_unwritten_frame();
    CHECK(finalized == 1 && is_alive(held, 2));
}
