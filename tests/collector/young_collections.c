// A young collection marks the young survivors, however large the old heap is, and frees no old
// block.
#include "support/workload.h"

#define OLD_BYTES ((size_t)scaled(32, 512) * MB)
#define YOUNG_BYTES (256 * KB)

static Cell **volatile forest;
static Watch *old_garbage, *young_garbage;

static void make_old_heap(void) {
    forest = new_forest(OLD_BYTES);
    old_garbage = watch(make_old(new_sample(1)));
}

// The only way to the survivors leads through an old block.
static void make_young_blocks(void) {
    forest[0]->next->next = new_list(YOUNG_BYTES);
    young_garbage = watch(new_list(YOUNG_BYTES));
}

int main(void) {
    run_and_wipe(make_old_heap);
    run_and_wipe(make_young_blocks);
    autumn_gc_statistics before = statistics();
    autumn_gc_collect(AUTUMN_GC_YOUNG);
    autumn_gc_statistics after = statistics();
    CHECK(after.young_collections == before.young_collections + 1);
    CHECK(after.full_collections == before.full_collections);
    uint64_t marked = after.marked_bytes - before.marked_bytes;
    CHECK(marked >= YOUNG_BYTES && marked < YOUNG_BYTES * 3 / 2);
    CHECK(has_died(young_garbage) && !has_died(old_garbage));

    autumn_gc_collect(AUTUMN_GC_YOUNG);
    CHECK(statistics().marked_bytes - after.marked_bytes < YOUNG_BYTES / 8);

    before = statistics();
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(statistics().marked_bytes - before.marked_bytes >= OLD_BYTES);
    CHECK(has_died(old_garbage));
    overwrite_freed_memory();
    check_list(forest[0]->next->next, YOUNG_BYTES);
}
