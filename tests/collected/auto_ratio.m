// A ratio collection is full after the given number of young ones.
#include "support/nodes.h"

static void check_ratio(void (*set_ratio)(size_t), size_t ratio) {
    set_ratio(ratio);
    objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    autumn_gc_statistics before = autumn_gc_get_statistics();
    for (size_t i = 0; i < 3 * (ratio + 1); i++)
        objc_collect(OBJC_RATIO_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    autumn_gc_statistics after = autumn_gc_get_statistics();
    CHECK(after.full_collections - before.full_collections == 3);
    CHECK(after.young_collections - before.young_collections == 3 * ratio);
}

int main(void) {
    check_ratio(objc_setCollectionRatio, 4);
    check_ratio(objc_set_collection_ratio, 1);
}
