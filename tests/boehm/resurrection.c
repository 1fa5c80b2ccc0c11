// A finalizer may allocate, collect, keep its block and register again. Nothing is printed about
// it.
#include "support/boehm.h"

static void **volatile revived;
static int calls;
static Watch *early_link;

static void revive(void *block, void *again) {
    CHECK(has_died(early_link));
    ((void **)block)[1] = new_block(2);
    GC_gcollect();
    revived = block;
    calls++;
    if (again) GC_register_finalizer(block, revive, NULL, NULL, NULL);
}

static void make_garbage(void) {
    void **block = GC_MALLOC(2 * sizeof *block);
    block[0] = new_block(1);
    early_link = watch(block);
    GC_register_finalizer(block, revive, "again", NULL, NULL);
}

static Watch *late_link;

static void check_and_drop(void) {
    CHECK(is_intact(revived[0], 1) && is_intact(revived[1], 2));
    late_link = watch(revived[0]);
    revived = NULL;
}

static void run(void) {
    run_and_wipe(make_garbage);
    for (int round = 1; round <= 2; round++) {
        collect_several_times();
        CHECK(calls == round);
        run_and_wipe(check_and_drop);
    }
    CHECK(is_gone(late_link) && calls == 2);
}

int main(void) {
    GC_set_handle_fork(1);
    GC_INIT();
    Outcome outcome = run_in_child(run);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0 && *outcome.errors == '\0');
}
