// A pointer anywhere into a block, or just past its end, keeps it from any kind of holder.
#include "collect.h"

static char *volatile global, *volatile *holder;
static size_t size, offset;
static void *(*allocate)(size_t);
static Watch *watched;

NOINLINE static char *new_inner_pointer(void) {
    return (char *)write_pattern(allocate(size), size, 5) + offset;
}

static void hold_on_stack(void) {
    char *volatile inner = new_inner_pointer();
    objc_clear_stack(0);
    autumn_gc_collect(AUTUMN_GC_LOCAL);
    autumn_gc_collect(AUTUMN_GC_FULL);
    make_local_garbage(256 * KB, size);
    CHECK(holds_pattern(inner - offset, size, 5));
}

static void hold_in_global(void) { watched = watch((global = new_inner_pointer()) - offset); }
static void hold_in_block(void) { watched = watch((*holder = new_inner_pointer()) - offset); }

static void check_held_by(void (*hold)(void), char *volatile *slot) {
    run_and_wipe(hold);
    autumn_gc_collect(AUTUMN_GC_YOUNG);
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(!has_died(watched));
    *slot = NULL;
    CHECK(is_reclaimed(watched));
}

int main(void) {
    const size_t sizes[] = {1, 16, 48, 256, 1000, 4 * KB, 16 * KB, 64 * KB, 100000, MB};
    holder = make_old(autumn_gc_allocate(sizeof *holder));
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size = sizes[i];
        const size_t offsets[] = {size / 2 + 1, size - 1, size};
        for (size_t j = 0; j < 3; j++) {
            offset = offsets[j];
            allocate = (i + j) % 2 ? autumn_gc_allocate : autumn_gc_allocate_unscanned;
            run_and_wipe(hold_on_stack);
            check_held_by(hold_in_global, &global);
            check_held_by(hold_in_block, holder);
        }
    }
}
