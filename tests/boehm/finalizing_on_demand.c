// On demand, finalizers wait with their blocks until they are invoked, and a notifier says when.
#include "support/boehm.h"

enum { BLOCKS = 100 };
static int calls;
static volatile int notices;

static void notify(void) { notices++; }

static void finalize(void *block, void *data) {
    CHECK(is_intact(*(void **)block, 1) && is_intact(data, 2));
    calls++;
}

static void make_garbage(void) {
    GC_disable();
    for (int i = 0; i < BLOCKS; i++) {
        void **block = GC_MALLOC(sizeof *block);
        *block = new_block(1);
        GC_register_finalizer(block, finalize, new_block(2), NULL, NULL);
    }
    GC_enable();
}

int main(void) {
    GC_INIT();
    CHECK(!GC_get_finalize_on_demand() && GC_get_finalizer_notifier() == NULL);
    GC_set_finalize_on_demand(1);
    GC_set_finalizer_notifier(notify);
    CHECK(GC_get_finalize_on_demand() && GC_get_finalizer_notifier() == notify);
    collect();
    CHECK(!GC_should_invoke_finalizers() && GC_invoke_finalizers() == 0 && notices == 0);

    run_and_wipe(make_garbage);
    collect();
    CHECK(notices == 1);
    collect_several_times();
    CHECK(calls == 0 && GC_should_invoke_finalizers());
    CHECK(GC_invoke_finalizers() == BLOCKS && calls == BLOCKS);
    CHECK(!GC_should_invoke_finalizers() && GC_invoke_finalizers() == 0);

    notices = 0;
    GC_set_finalize_on_demand(0);
    run_and_wipe(make_garbage);
    collect();
    CHECK(calls == 2 * BLOCKS && notices == 0);
}
