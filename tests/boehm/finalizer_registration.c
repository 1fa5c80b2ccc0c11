// A block has one finalizer, which runs once, with its data. It can be replaced or removed.
#include "support/boehm.h"

static int first_calls, second_calls, checks;
static void *volatile held;
static Watch *data_watch;

static void check_block_and_data(void *block, void *data) {
    CHECK(is_intact(block, 1) && is_intact(data, 2));
    checks++;
}

static void register_all(void) {
    GC_finalization_proc old = check_block_and_data;
    void *old_data = &old, *replaced = new_block(0), *removed = GC_MALLOC_ATOMIC(MB);
    GC_register_finalizer(replaced, count_call, &first_calls, &old, &old_data);
    CHECK(old == NULL && old_data == NULL);
    GC_register_finalizer_no_order(replaced, count_call, &second_calls, &old, &old_data);
    CHECK(old == count_call && old_data == &first_calls);

    GC_REGISTER_FINALIZER(removed, count_call, &first_calls, NULL, NULL);
    GC_REGISTER_FINALIZER(removed, NULL, NULL, &old, NULL);
    CHECK(old == count_call);
    GC_REGISTER_FINALIZER(removed, NULL, NULL, &old, NULL);
    CHECK(old == NULL);

    // Nothing but the registration holds the data.
    void *data = new_block(2);
    data_watch = watch(data);
    GC_register_finalizer(held = new_block(1), check_block_and_data, data, NULL, NULL);
}

int main(void) {
    GC_INIT();
    run_and_wipe(register_all);
    CHECK(!is_gone(data_watch));
    CHECK(first_calls == 0 && second_calls == 1 && checks == 0);
    held = NULL;
    collect();
    CHECK(checks == 1);
    CHECK(is_gone(data_watch) && checks == 1 && second_calls == 1);
}
