// Usage: program churn|exhaust LIVE LIMIT, in megabytes. That much must fit, within the limit.
#include "../support/workload.h"

static size_t live;
static Cell *volatile hoard;

static void churn(void) {
    Cell **forest = new_forest(live);
    churn_forest(forest, live, (size_t)scaled(4, 40) * live);
    make_local_garbage(live, 100 * KB);
    check_forest(forest, live);
}

static void exhaust(void) {
    size_t count = 0;
    for (Cell *cell; (cell = autumn_gc_allocate(CELL_SIZE)); hoard = cell)
        *cell = (Cell){hoard, ++count};
    CHECK(count * CELL_STRIDE >= live);
    CHECK(autumn_gc_allocate_unscanned(live) == NULL);
    check_list(hoard, count * CELL_STRIDE);
    // Taken apart, so that a stale word cannot keep much of it.
    for (Cell *cell; (cell = hoard); cell->next = NULL) hoard = cell->next;
}

// An allocation collects before it gives up, and finds room of another size.
static void recover(void) {
    memset(write_pattern(autumn_gc_allocate(live / 2), 1, 1), 1, live / 2);
}

int main(int count, char **arguments) {
    CHECK(count == 4);
    live = strtoul(arguments[2], NULL, 10) * MB;
    if (strcmp(arguments[1], "churn") == 0) {
        churn();
    } else {
        run_and_wipe(exhaust);
        recover();
    }
    size_t limit = strtoul(arguments[3], NULL, 10) * MB;
    if (peak_memory() >= limit) fprintf(stderr, "the peak was %zu KB\n", peak_memory() / KB);
    CHECK(peak_memory() < limit);
}
