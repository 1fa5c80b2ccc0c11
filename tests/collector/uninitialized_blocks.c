// A block that need not be zeroed is otherwise an unscanned one, and its memory is zeroed for
// others.
#include "collect.h"

static void **volatile holder;
static Watch *content, *block;

static void fill(void) {
    block = watch(holder = autumn_gc_allocate_uninitialized(100 * KB));
    content = watch(holder[0] = new_sample(1));
}

int main(void) {
    for (size_t size = 1; size < 3 * MB / LIGHTENING; size += size / 8 + 1) {
        void *blank = write_pattern(autumn_gc_allocate_uninitialized(size), size, size);
        CHECK(autumn_gc_size(blank) >= size);
        autumn_gc_collect(AUTUMN_GC_YOUNG);
        const unsigned char *zeroed = autumn_gc_allocate_unscanned(size);
        for (size_t i = 0; i < size; i++) CHECK(zeroed[i] == 0);
        CHECK(holds_pattern(blank, size, size));
    }
    run_and_wipe(fill);
    CHECK(is_reclaimed(content) && !has_died(block));
    holder = NULL;
    CHECK(is_reclaimed(block));
}
