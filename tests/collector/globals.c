// Any aligned word of a global or of a live scanned block is a holder, whatever its type.
#include "support/subject.h"

static void *volatile zeroed;
static volatile uintptr_t initialised = 1;
static volatile union {
    double number;
    uintptr_t bits;
} disguised;
static void *volatile large[1 << 18], *volatile *volatile block;
static size_t block_slots;

static void hold_in_zeroed(void) { zeroed = new_subject(); }
static void hold_in_integer(void) { initialised = (uintptr_t)new_subject() | 3; }
static void hold_in_large(void) { large[sizeof large / sizeof *large - 1] = new_subject(); }

static void hold_in_double(void) {
    disguised.number = __builtin_bit_cast(double, (uintptr_t)new_subject());
}

static void hold_in_last_word(void) {
    block = make_old(autumn_gc_allocate(block_slots * sizeof *block));
    block[block_slots - 1] = new_subject();
}

static void drop(void) {
    zeroed = large[sizeof large / sizeof *large - 1] = NULL;
    initialised = disguised.bits = 0;
    block = NULL;
}

int main(void) {
    check_holder(hold_in_zeroed, drop);
    check_holder(hold_in_integer, drop);
    check_holder(hold_in_double, drop);
    check_holder(hold_in_large, drop);
    for (block_slots = 1; block_slots < 2 * MB; block_slots *= 32)
        check_holder(hold_in_last_word, drop);
}
