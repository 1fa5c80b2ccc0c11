// Live data, garbage and measurements, for tests of the collector's behaviour as a whole.
#pragma once

#include "collect.h"
#include "threading.h"

#include <sched.h>
#include <stdatomic.h>
#include <time.h>

typedef struct Cell {
    struct Cell *next;
    size_t value;
} Cell;

// With the byte that the collector adds, this fills its size class.
enum { CELL_SIZE = 63, CELL_STRIDE = 64 };

static inline Cell *new_list(size_t bytes) {
    Cell *list = NULL;
    for (size_t value = 1; value <= bytes / CELL_STRIDE; value++) {
        Cell *cell = autumn_gc_allocate(CELL_SIZE);
        CHECK(cell != NULL);
        *cell = (Cell){list, value};
        list = cell;
    }
    return list;
}

static inline void check_list(const Cell *list, size_t bytes) {
    for (size_t value = bytes / CELL_STRIDE; value > 0; value--, list = list->next)
        CHECK(list != NULL && list->value == value);
    CHECK(list == NULL);
}

// Many short lists, which several markers can share.
enum { FOREST_LIST_BYTES = 16 * 1024 };

static inline Cell **new_forest(size_t bytes) {
    Cell **forest = autumn_gc_allocate(bytes / FOREST_LIST_BYTES * sizeof *forest);
    CHECK(forest != NULL);
    for (size_t i = 0; i < bytes / FOREST_LIST_BYTES; i++) forest[i] = new_list(FOREST_LIST_BYTES);
    return forest;
}

static inline void check_forest(Cell **forest, size_t bytes) {
    for (size_t i = 0; i < bytes / FOREST_LIST_BYTES; i++) check_list(forest[i], FOREST_LIST_BYTES);
}

// Replaces lists in turn, so that the garbage is old by the time that it dies.
static inline void churn_forest(Cell **forest, size_t bytes, size_t garbage) {
    static _Thread_local size_t turn;
    for (size_t done = 0; done < garbage; done += FOREST_LIST_BYTES)
        forest[turn++ % (bytes / FOREST_LIST_BYTES)] = new_list(FOREST_LIST_BYTES);
}

static inline void make_shared_garbage(size_t bytes) {
    for (size_t done = 0; done < bytes; done += KB) make_shared(new_list(KB));
}

static inline autumn_gc_statistics statistics(void) { return autumn_gc_get_statistics(); }

static inline uint64_t shared_collections(void) {
    autumn_gc_statistics now = statistics();
    return now.young_collections + now.full_collections;
}

static inline double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Zero under a checker, whose own memory would dwarf the program's.
static inline size_t peak_memory(void) {
    if (LIGHTENING > 1) return 0;
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return (size_t)usage.ru_maxrss * KB;
}

static inline void wait_until(atomic_int *stage, int wanted) {
    while (*stage < wanted) usleep(100);
}

// A thread that collects again and again until `stop_collecting`.
static atomic_bool collecting_is_over;

static inline void *collect_repeatedly(void *unused) {
    for (int round = 0; !collecting_is_over; round++) {
        autumn_gc_collect(round % 2 ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG);
        sched_yield();
    }
    return unused;
}

static inline pthread_t start_collecting(void) {
    collecting_is_over = false;
    return start_thread(collect_repeatedly, NULL);
}

static inline void stop_collecting(pthread_t collector) {
    collecting_is_over = true;
    join_thread(collector);
}
