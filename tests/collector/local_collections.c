// A thread reclaims what never escapes by itself, in constant memory. What its stack reaches
// at each collection is shared, and only hundreds of collections share enough for a cycle.
#include "support/workload.h"

static void *make_garbage(void *unused) {
    for (long i = scaled(100, 2000); i > 0; i--) {
        make_local_garbage(MB, 24 + i % 10 * 24);
        check_list(new_list(4 * KB), 4 * KB);
    }
    return unused;
}

int main(void) {
    pthread_t other = start_thread(make_garbage, NULL);
    make_garbage(NULL);
    join_thread(other);
    autumn_gc_statistics after = statistics();
    CHECK(after.allocated_bytes >= 200 * MB / LIGHTENING);
    CHECK(after.local_collections >= 20 / LIGHTENING);
    // Each 1 MiB allowance may share the 4 KiB list, and the pacer lets at least 2 MiB gather.
    CHECK(after.young_collections <= after.allocated_bytes / (512 * MB));
    CHECK(after.full_collections == 0);
    // In the end those blocks pin an allowance of spans for each of the sizes and both threads.
    CHECK(after.heap_bytes < (getenv("AUTUMN_STRESS") ? 24 * MB : 16 * MB));
    CHECK(peak_memory() < 32 * MB);
}
