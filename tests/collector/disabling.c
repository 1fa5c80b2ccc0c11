// Disabling nests, and stops collections of every kind.
#include "support/workload.h"

static Watch *garbage;

static void make_garbage(void) { garbage = watch(new_sample(1)); }

static void check_nothing_is_collected(void) {
    make_local_garbage(8 * MB, 100);
    make_shared_garbage(16 * MB);
    for (int kind = AUTUMN_GC_LOCAL; kind <= AUTUMN_GC_EXHAUSTIVE; kind++) autumn_gc_collect(kind);
    CHECK(statistics().local_collections == 0 && shared_collections() == 0);
    CHECK(!has_died(garbage));
}

int main(void) {
    autumn_gc_disable();
    autumn_gc_disable();
    run_and_wipe(make_garbage);
    check_nothing_is_collected();
    autumn_gc_enable();
    check_nothing_is_collected();
    autumn_gc_enable();
    CHECK(is_reclaimed(garbage));
}
