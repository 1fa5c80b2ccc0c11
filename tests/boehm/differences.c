// Where the behaviour is Autumn's own: `GC_free` drops the finalizer and leaves the memory to a
// collection, and both interfaces lead to one collector.
#include "support/boehm.h"

static int calls;
static Watch *freed;

static void free_while_in_use(void) {
    GC_PTR block = write_pattern(GC_MALLOC_UNCOLLECTABLE(SAMPLE_SIZE), SAMPLE_SIZE, 1);
    GC_register_finalizer(block, count_call, &calls, NULL, NULL);
    freed = watch(block);
    GC_free(block);
    GC_free(block);
    CHECK(!is_gone(freed) && is_intact(block, 1));
}

int main(void) {
    run_and_wipe(free_while_in_use);
    CHECK(is_gone(freed) && calls == 0);

    CHECK(autumn_gc_is_local(GC_MALLOC(8)));
    char *block = autumn_gc_allocate(100);
    CHECK(GC_base(block + 50) == block);
    autumn_gc_disable();
    CHECK(GC_is_disabled());
    GC_enable();
    CHECK(!GC_is_disabled());
}
