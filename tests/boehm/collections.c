// Collections are counted, can be disabled, and follow the free-space divisor.
#include "support/boehm.h"

static Watch *garbage;
static void *volatile sink, *volatile ballast;

static void make_garbage(void) { garbage = watch(new_block(1)); }

static GC_word collections_during(size_t bytes) {
    GC_word before = GC_get_gc_no();
    for (size_t done = 0; done < bytes; done += KB) sink = GC_MALLOC(KB - 1);
    return GC_get_gc_no() - before;
}

static GC_word collections_with_divisor(GC_word divisor) {
    GC_set_free_space_divisor(divisor);
    CHECK(GC_get_free_space_divisor() == divisor);
    GC_gcollect();
    return collections_during(256 * MB);
}

int main(void) {
    GC_INIT();
    CHECK(GC_get_free_space_divisor() == 3);
    ballast = GC_MALLOC(32 * MB);
    GC_word eager = collections_with_divisor(20);
    CHECK(collections_with_divisor(1) < eager);
    ballast = NULL;

    GC_word before = GC_gc_no;
    GC_gcollect();
    CHECK(GC_get_gc_no() > before);

    CHECK(!GC_is_disabled());
    GC_disable();
    GC_disable();
    GC_enable();
    run_and_wipe(make_garbage);
    before = GC_get_gc_no();
    CHECK(GC_is_disabled() && !is_gone(garbage) && collections_during(32 * MB) == 0);
    CHECK(GC_get_gc_no() == before);
    GC_enable();
    CHECK(!GC_is_disabled());
    GC_gcollect_and_unmap();
    CHECK(has_died(garbage));

    for (int steps = 0; GC_collect_a_little(); steps++) CHECK(steps < 1000000);
}
