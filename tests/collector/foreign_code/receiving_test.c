// What foreign code allocates, or gets from a callback, lasts while it does so 31 more times.
#include "collect.h"
#include "helpers.h"

enum { MOST = 32 };

static void collect(void) {
    objc_clear_stack(0);
    collect_and_overwrite();
}

int main(void) {
    void **results = make_old(autumn_gc_allocate(MOST * sizeof *results));
    foreign_gather(results, MOST, new_sample, collect);
    collect();
    for (unsigned i = 0; i < MOST; i++) CHECK(is_intact(results[i], i));

    foreign_gather(results, MOST, foreign_allocate, collect);
    collect();
    for (unsigned i = 0; i < MOST; i++) CHECK(*(unsigned *)results[i] == i + 1);
}
