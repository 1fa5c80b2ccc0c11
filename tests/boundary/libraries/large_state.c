// Foreign code may write pointers into a block from an allocator hook, also if that is large.
#include "../../collector/support/subject.h"
#include "library.h"

static void *allocate(size_t size) { return autumn_gc_allocate(size); }

static void open_state(void) { library_open_state(allocate, MB); }
static void store(void) { library_store_in_state(new_subject()); }
static void clear(void) { library_store_in_state(NULL); }

int main(void) {
    run_and_wipe(open_state);
    collect_and_overwrite();
    check_holder(store, clear);
}
