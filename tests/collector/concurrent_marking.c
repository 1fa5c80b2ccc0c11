// A thread goes on running and allocating while a full collection marks.
#include "support/workload.h"

static atomic_int stage;
static double collection_seconds;

static void *collect_once(void *unused) {
    double start = seconds_now();
    autumn_gc_collect(AUTUMN_GC_FULL);
    collection_seconds = seconds_now() - start;
    stage = 1;
    return unused;
}

// Whether no gap in this thread's work came near the length of the collection.
static bool runs_beside_a_collection(void) {
    stage = 0;
    double last = seconds_now(), longest_gap = 0;
    pthread_t collector = start_thread(collect_once, NULL);
    while (stage == 0) {
        check_list(new_list(KB), KB);
        double now = seconds_now();
        if (now - last > longest_gap) longest_gap = now - last;
        last = now;
    }
    join_thread(collector);
    printf("longest gap %.1f ms of %.1f ms\n", longest_gap * 1e3, collection_seconds * 1e3);
    return longest_gap < collection_seconds / 3;
}

int main(void) {
    size_t live = (size_t)scaled(128, 1024) * MB;
    Cell *list = make_old(new_list(live));
    // The scheduler makes gaps too, but a collector that stops the thread would make one each time.
    for (int tries = 1; !runs_beside_a_collection(); tries++) CHECK(tries < 20);
    check_list(list, live);
}
