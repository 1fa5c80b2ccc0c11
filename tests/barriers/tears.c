// Half way through a swap by pieces, neither pointer is whole anywhere. Both blocks must outlive a
// collection at that moment.
#include "collect.h"

enum { LARGER = 200, CUT = 1 };
static void **slots;

static unsigned first_byte(const void *pointer) { return (unsigned char)(uintptr_t)pointer; }

// With their first bytes exchanged, neither pointer leads into its block.
static void fill_slots(void) {
    do slots[0] = new_sample(1);
    while (first_byte(slots[0]) >= 64);
    do slots[1] = write_pattern(autumn_gc_allocate(LARGER), LARGER, 2);
    while (first_byte(slots[1]) < 128);
}

NOINLINE static void swap_by_stores(size_t from, size_t to) {
    volatile char *first = (char *)&slots[0], *second = (char *)&slots[1];
    for (size_t i = from; i < to; i++) {
        char byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}

NOINLINE static void swap_by_copies(size_t from, size_t to) {
    char *first = (char *)&slots[0] + from, *second = (char *)&slots[1] + from, spare[8];
    memcpy(spare, first, to - from);
    memcpy(first, second, to - from);
    memcpy(second, spare, to - from);
}

static void collect_once(void) {
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    autumn_gc_collect(AUTUMN_GC_FULL);
    make_local_garbage(64 * KB, SAMPLE_SIZE);
    make_local_garbage(64 * KB, LARGER);
}

static void check_swapped(void) {
    collect_and_overwrite();
    CHECK(holds_pattern(slots[0], LARGER, 2));
    CHECK(is_intact(slots[1], 1));
}

static void swap_around_collection(void (*volatile swap)(size_t, size_t)) {
    run_and_wipe(fill_slots);
    swap(0, CUT);
    collect_once();
    swap(CUT, sizeof(void *));
    run_and_wipe(check_swapped);
}

int main(void) {
    slots = make_old(autumn_gc_allocate(1000));
    swap_around_collection(swap_by_stores);
    swap_around_collection(swap_by_copies);
    return 0;
}
