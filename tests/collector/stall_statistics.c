// Row 36: stalls are counted and ranked while the live data grows. The benchmark judges their
// length.
#include "support/workload.h"

int main(void) {
    for (int kind = AUTUMN_GC_LOCAL; kind <= AUTUMN_GC_EXHAUSTIVE; kind++) autumn_gc_collect(kind);
    CHECK(statistics().stalls == 0 && statistics().longest_stall_ns == 0);

    autumn_gc_statistics before = statistics();
    double start = seconds_now();
    for (size_t live = 16 * MB; live <= (size_t)scaled(64, 1024) * MB; live *= 4) {
        churn_forest(new_forest(live), live, live);
        autumn_gc_statistics now = statistics();
        printf("%zu MB: %lu stalls; median %lu, 99.9%% %lu and longest %lu ns\n", live / MB,
               (unsigned long)now.stalls, (unsigned long)now.median_stall_ns,
               (unsigned long)now.stall_999_ns, (unsigned long)now.longest_stall_ns);
        CHECK(now.stalls > before.stalls && now.longest_stall_ns >= before.longest_stall_ns);
        CHECK(0 < now.median_stall_ns && now.median_stall_ns <= now.stall_999_ns);
        CHECK(now.stall_999_ns <= now.longest_stall_ns);
        CHECK((double)now.longest_stall_ns < (seconds_now() - start) * 1e9);
        CHECK(now.allocated_bytes - before.allocated_bytes >= 2 * live - 2 * MB);
        CHECK(now.shared_bytes >= live / 2 && now.heap_bytes >= now.shared_bytes);
        before = now;
    }
}
