// An underflow and an impossible size each get one message, and the program goes on. An unknown
// kind of collection stops it.
#include "collect.h"

static void *block;
static size_t size;

static void release_at_zero(void) {
    autumn_gc_retain(block);
    autumn_gc_release(block);
    autumn_gc_release(block);
    CHECK(autumn_gc_retain_count(block) == 0);
    autumn_gc_retain(block);
    CHECK(autumn_gc_retain_count(block) == 1);
}

static void allocate_scanned(void) { CHECK(!autumn_gc_allocate(size) && new_sample(1)); }
static void allocate_unscanned(void) { CHECK(!autumn_gc_allocate_unscanned(size)); }

static void collect_strangely(void) { autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE + 1); }

int main(void) {
    check_stops(collect_strangely, "no collection of kind");
    char address[32];
    block = new_sample(1);
    snprintf(address, sizeof address, "%p", block);
    check_warns(release_at_zero, "underflow");
    check_warns(release_at_zero, address);

    const size_t sizes[] = {((size_t)512 << 30) + 1, SIZE_MAX / 2 + 1, SIZE_MAX - 15, SIZE_MAX};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size = sizes[i];
        check_warns(allocate_scanned, "impossible size");
        check_warns(allocate_unscanned, "impossible size");
    }
}
