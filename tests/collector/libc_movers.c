// `memcpy` and its kin and `qsort` are safe at any size, also when called through a pointer.
#include "support/workload.h"

#include <strings.h>
#include <wchar.h>

enum { SLOTS = 20000 };
typedef void Copy(void *to, void *from, size_t size);

static void *(*volatile indirect_copy)(void *, const void *, size_t) = memcpy;

static void with_memcpy(void *to, void *from, size_t size) { memcpy(to, from, size); }
static void with_memmove(void *to, void *from, size_t size) { memmove(to, from, size); }
static void with_mempcpy(void *to, void *from, size_t size) { mempcpy(to, from, size); }
// NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.bcopy)
static void with_bcopy(void *to, void *from, size_t size) { bcopy(from, to, size); }
static void with_wmemcpy(void *to, void *from, size_t size) { wmemcpy(to, from, size / 4); }
static void with_wmemmove(void *to, void *from, size_t size) { wmemmove(to, from, size / 4); }
static void with_pointer(void *to, void *from, size_t size) { indirect_copy(to, from, size); }

static Cell **old;
static Copy *copy;

static Cell *new_cell(size_t value) {
    Cell *cell = new_list(CELL_STRIDE);
    cell->value = value;
    return cell;
}

static void copy_young_cells(void) {
    Cell **young = autumn_gc_allocate(SLOTS * sizeof *young);
    for (size_t i = 0; i < SLOTS; i++) young[i] = new_cell(i + 1);
    copy(old, young, SLOTS * sizeof *young);
    memset(young, 0, SLOTS * sizeof *young);
}

static int ascending(const void *left, const void *right) {
    size_t first = (*(Cell *const *)left)->value, second = (*(Cell *const *)right)->value;
    return (first > second) - (first < second);
}

// In the middle of a merge, some pointers are only in the C library's own buffer.
static int descending_with_collections(const void *left, const void *right, void *calls) {
    if (++*(int *)calls % 9000 == 0) autumn_gc_collect(AUTUMN_GC_FULL);
    return ascending(right, left);
}

// The young cells end far from the slots that they were stored in.
static void sort_young_among_old(void) {
    for (size_t i = 0; i < SLOTS / 2; i++) old[i] = new_cell(old[i]->value);
    qsort(old, SLOTS, sizeof *old, ascending);
}

static void check_cells(void) {
    collect_and_overwrite();
    for (size_t i = 0; i < SLOTS; i++) CHECK(old[i]->value == i + 1);
}

int main(void) {
    Copy *const copies[] = {with_memcpy,  with_memmove,  with_mempcpy, with_bcopy,
                            with_wmemcpy, with_wmemmove, with_pointer};
    old = make_old(autumn_gc_allocate(SLOTS * sizeof *old));
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        copy = copies[i];
        run_and_wipe(copy_young_cells);
        check_cells();
    }
    int calls = 0;
    qsort_r(old, SLOTS, sizeof *old, descending_with_collections, &calls);
    run_and_wipe(sort_young_among_old);
    check_cells();
}
