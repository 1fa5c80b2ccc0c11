// Foreign code may take a pointer that a lone thread has stored, unpublished, in its own frame.
#include "collect.h"
#include "library.h"

enum { SEED = 7 };
static void *volatile *slot;

static void fill_slot(void) {
    *slot = new_sample(SEED);
    CHECK(autumn_gc_is_local(*slot));
}

int main(void) {
    void *volatile variable = NULL;
    library_set_slot(slot = &variable);
    autumn_gc_collect(AUTUMN_GC_LOCAL); // Solitude begins here.
    run_and_wipe(fill_slot);
    library_keep_from_slot();
    variable = NULL;
    slot = NULL;
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    collect_and_overwrite();
    CHECK(is_intact(library_kept(), SEED));
}
