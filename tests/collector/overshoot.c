// Pacing keeps the heap near the live size, though several threads make old garbage at full speed.
#include "support/workload.h"

enum { THREADS = 4 };
#define LIVE ((size_t)scaled(64, 512) * MB)

static void *churn(void *unused) {
    Cell **forest = new_forest(LIVE / THREADS);
    churn_forest(forest, LIVE / THREADS, 8 * LIVE / THREADS);
    check_forest(forest, LIVE / THREADS);
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) threads[i] = start_thread(churn, NULL);
    for (int i = 0; i < THREADS; i++) join_thread(threads[i]);
    fprintf(stderr, "peak of %zu MB for %zu MB live\n", peak_memory() / MB, LIVE / MB);
    CHECK(statistics().full_collections >= 3);
    CHECK(peak_memory() < LIVE * 5 / 2);
}
