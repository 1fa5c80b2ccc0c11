// Foreign code may write pointers at any time into blocks that were allocated for it.
#include "../support/subject.h"
#include "helpers.h"

static void *allocate_for_it(unsigned unused) { return autumn_gc_allocate(2 * sizeof(void *)); }

static void open_state(void) { foreign_open_state(allocate_for_it); }
static void store(void) { foreign_store_in_state(new_subject()); }
static void clear(void) { foreign_store_in_state(NULL); }

int main(void) {
    run_and_wipe(open_state);
    autumn_gc_collect(AUTUMN_GC_FULL);
    for (int round = 0; round < 3; round++) check_holder(store, clear);
}
