// Row 30: a child of `fork` allocates and collects at once, whatever the other threads were doing.
#include "support/workload.h"

#define LIVE (2 * MB)
static Cell **volatile forest;
static Watch *garbage;

static void *churn(void *half) {
    while (!collecting_is_over) churn_forest(half, LIVE / 2, 256 * KB);
    return NULL;
}

static void make_garbage(void) { garbage = watch(new_sample(1)); }

static void run_child(Cell *on_stack, bool needs_collector_threads) {
    alarm(60);
    CHECK(statistics().threads == 1);
    run_and_wipe(make_garbage);
    uint64_t before = shared_collections();
    if (needs_collector_threads)
        while (shared_collections() < before + 2) make_shared_garbage(MB);
    CHECK(is_reclaimed(garbage));
    make_local_garbage(256 * KB, CELL_SIZE);
    check_list(on_stack, KB);
    check_forest(forest, LIVE);
    _exit(0);
}

int main(void) {
    forest = new_forest(LIVE);
    pthread_t collector = start_collecting();
    pthread_t workers[] = {start_thread(churn, forest),
                           start_thread(churn, forest + LIVE / 2 / FOREST_LIST_BYTES)};
    for (long round = scaled(40, 1000); round > 0; round--) {
        Cell *on_stack = new_list(KB);
        pid_t child = fork();
        if (child == 0) run_child(on_stack, round % 10 == 0);
        int status;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    stop_collecting(collector);
    for (int i = 0; i < 2; i++) join_thread(workers[i]);
    check_forest(forest, LIVE);
}
