// A comparison may leave `qsort` by `longjmp`, after a young pointer has moved in an old array.
#include "../collector/support/subject.h"

#include <setjmp.h>

enum { COUNT = 64, OLD_SEED = 1 };
static void **array;
static jmp_buf way_out;

// The subject sorts last. This gives up as soon as it has left its remembered slot.
static int compare(const void *first, const void *second) {
    if (hide(array[0]) != subject) longjmp(way_out, 1);
    return (hide(*(void *const *)first) == subject) - (hide(*(void *const *)second) == subject);
}

static void fill(void) {
    array = autumn_gc_allocate(COUNT * sizeof *array);
    for (size_t i = 1; i < COUNT; i++) array[i] = new_sample(OLD_SEED);
    make_old(array);
    array[0] = new_subject();
}

static void sort_in_part(void) {
    if (setjmp(way_out)) return;
    qsort(array, COUNT, sizeof *array, compare);
    CHECK(!"the sort was abandoned");
}

int main(void) {
    run_and_wipe(fill);
    run_and_wipe(sort_in_part);
    check_subject_lives();
}
