// `GC_realloc` keeps the contents and the kind of a block, and zeroes what a scanned one gains.
#include "support/boehm.h"

static void **volatile block;
static void *(*allocate)(size_t);
static Watch *content, *resized;

static void check_contents(void) {
    unsigned char *bytes = GC_REALLOC(NULL, 10);
    for (size_t size = 10; size < 2 * MB; size *= 3) {
        bytes = GC_REALLOC(write_pattern(bytes, size, size), size * 3);
        CHECK(holds_pattern(bytes, size, size) && GC_size(bytes) >= size * 3);
        for (size_t i = size; i < size * 3; i++) CHECK(bytes[i] == 0);
    }
    bytes = GC_realloc(write_pattern(bytes, 200, 1), 200);
    bytes = GC_realloc(GC_realloc(bytes, 150), 200);
    CHECK(holds_pattern(bytes, 150, 1));
    for (size_t i = 150; i < 200; i++) CHECK(bytes[i] == 0);
    CHECK(GC_realloc(bytes, 0) == NULL);
}

static void grow(void) {
    void **small = allocate(16);
    content = watch(small[1] = new_block(1));
    resized = watch(block = GC_realloc(small, 100000));
}

static void check_kind(void *(*way)(size_t), bool is_scanned, bool is_kept) {
    allocate = way;
    run_and_wipe(grow);
    CHECK(is_gone(content) == !is_scanned);
    block = NULL;
    CHECK(is_gone(resized) == !is_kept);
}

// The old block must lose its uncollectable status.
static void grow_and_clear(void) {
    grow();
    block[1] = NULL;
}

int main(void) {
    GC_INIT();
    run_and_wipe(check_contents);
    check_kind(GC_malloc, true, false);
    check_kind(GC_malloc_atomic, false, false);
    check_kind(GC_malloc_atomic_uncollectable, false, true);
    check_kind(GC_malloc_uncollectable, true, true);
    run_and_wipe(grow_and_clear);
    CHECK(is_gone(content));
}
