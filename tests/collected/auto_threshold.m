// The threshold is how many bytes may escape before a collection is needed. Local ones do not
// count.
#include "support/nodes.h"

static uint64_t shared_collections(void) {
    autumn_gc_statistics now = autumn_gc_get_statistics();
    return now.young_collections + now.full_collections;
}

static bool collects_after(size_t escaping_bytes) {
    objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    uint64_t before = shared_collections();
    make_local_garbage(16 * MB, 100);
    for (size_t done = 0; done < escaping_bytes; done += KB) make_shared(autumn_gc_allocate(1000));
    objc_collect(OBJC_COLLECT_IF_NEEDED | OBJC_WAIT_UNTIL_DONE);
    return shared_collections() > before;
}

int main(void) {
    objc_setCollectionThreshold(256 * MB);
    CHECK(!collects_after(32 * MB));
    objc_set_collection_threshold(256 * KB);
    CHECK(!collects_after(0));
    CHECK(collects_after(MB));
}
