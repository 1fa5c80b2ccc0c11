// The figures about the heap follow what is allocated, kept and dropped.
#include "support/boehm.h"

#define BYTES (16 * MB)
static void **volatile list;

static void allocate(void) {
    for (size_t done = 0; done < BYTES; done += 128) {
        void **cell = GC_MALLOC(120);
        *cell = list;
        list = cell;
    }
}

static void drop(void) {
    for (void **cell; (cell = list); *cell = NULL) list = *cell;
}

static bool is_near(size_t actual, size_t expected) {
    return actual + 2 * MB > expected && actual < expected + 2 * MB;
}

int main(void) {
    GC_INIT();
    CHECK(GC_expand_hp(MB));
    GC_gcollect();
    size_t total = GC_get_total_bytes();
    GC_disable();
    run_and_wipe(allocate);
    CHECK(is_near(GC_get_total_bytes() - total, BYTES) && is_near(GC_get_bytes_since_gc(), BYTES));
    GC_enable();
    collect();
    CHECK(is_near(GC_get_bytes_since_gc(), 0) && is_near(GC_get_memory_use(), BYTES));
    CHECK(GC_get_heap_size() >= BYTES && is_near(GC_get_heap_size() - GC_get_free_bytes(), BYTES));

    GC_word heap, unused, unmapped, recent, all;
    GC_get_heap_usage_safe(&heap, &unused, &unmapped, &recent, &all);
    CHECK(heap == GC_get_heap_size() && unused == GC_get_free_bytes());
    CHECK(unmapped == GC_get_unmapped_bytes() && recent == GC_get_bytes_since_gc());
    CHECK(all == GC_get_total_bytes());
    GC_get_heap_usage_safe(NULL, NULL, NULL, NULL, NULL);

    run_and_wipe(drop);
    collect();
    CHECK(is_near(GC_get_memory_use(), 0) && GC_get_free_bytes() <= GC_get_heap_size());
    CHECK(GC_get_total_bytes() >= all);
}
