// With no call to the collector, short-lived shared garbage is left to young collections.
#include "support/workload.h"

int main(void) {
    size_t live = 64 * MB, garbage = (size_t)scaled(400, 4000) * MB;
    Cell **forest = make_old(new_forest(live));
    autumn_gc_statistics before = statistics();
    make_shared_garbage(garbage);
    autumn_gc_statistics after = statistics();
    uint64_t young = after.young_collections - before.young_collections;
    CHECK(young >= 4 && (after.full_collections - before.full_collections) * 4 <= young);
    CHECK(after.marked_bytes - before.marked_bytes < garbage / 2);
    CHECK(peak_memory() < live * 5 / 2);
    check_forest(forest, live);
}
