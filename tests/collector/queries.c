// The size of a block, whether collections are enabled, and whether one is under way.
#include "collect.h"
#include "threading.h"

static _Atomic bool has_seen_cycle;

static void *collect_until_seen(void *unused) {
    while (!has_seen_cycle) autumn_gc_collect(AUTUMN_GC_FULL);
    return NULL;
}

int main(void) {
    CHECK(autumn_gc_is_enabled() && !autumn_gc_is_collecting());
    autumn_gc_disable();
    CHECK(!autumn_gc_is_enabled());
    for (size_t size = 0; size < MB; size = 3 * size + 1) {
        char *block = autumn_gc_allocate_unscanned(size);
        size_t usable = autumn_gc_size(block);
        CHECK(usable >= size && usable <= 2 * size + 16 && usable == GC_size(block));
        CHECK(autumn_gc_size(block + size / 2) == usable - size / 2);
        CHECK(autumn_gc_size(block + usable) == 0);
    }
    void *foreign = malloc(8);
    CHECK(!autumn_gc_size(NULL) && !autumn_gc_size(&has_seen_cycle) && !autumn_gc_size(foreign));
    free(foreign);
    autumn_gc_enable();
    CHECK(autumn_gc_is_enabled());

    pthread_t thread = start_thread(collect_until_seen, NULL);
    while (!autumn_gc_is_collecting()) continue;
    has_seen_cycle = true;
    join_thread(thread);
    CHECK(!autumn_gc_is_collecting());
}
