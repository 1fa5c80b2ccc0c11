// A link inside a block can break a cycle of finalizers, and goes when that block is freed.
#include "support/boehm.h"

enum { BLOCKS = 2000 };
static void *volatile target;
static GC_word *reused[20 * BLOCKS];
static int calls;

static void check_link_is_clear(void *block, void *unused) {
    (void)unused;
    CHECK(((void **)block)[1] == NULL);
    calls++;
}

static void make_cycle(void) {
    void **first = GC_MALLOC(32), **second = GC_MALLOC(32);
    first[0] = second;
    second[1] = first;
    CHECK(GC_register_disappearing_link(&second[1]) == GC_SUCCESS);
    CHECK(GC_register_disappearing_link(&second[1]) == GC_DUPLICATE);
    GC_register_finalizer(first, count_call, &calls, NULL, NULL);
    GC_register_finalizer(second, check_link_is_clear, NULL, NULL, NULL);
}

static void make_dying_links(void) {
    target = new_block(1);
    for (int i = 0; i < BLOCKS; i++) {
        void **block = GC_MALLOC_ATOMIC(8);
        CHECK(GC_general_register_disappearing_link(block, *block = target) == GC_SUCCESS);
    }
}

int main(void) {
    GC_INIT();
    run_and_wipe(make_cycle);
    collect_several_times();
    CHECK(calls == 2);

    run_and_wipe(make_dying_links);
    collect_several_times();
    for (int i = 0; i < 20 * BLOCKS; i++) *(reused[i] = GC_MALLOC_ATOMIC(8)) = 7;
    target = NULL;
    collect_several_times();
    for (int i = 0; i < 20 * BLOCKS; i++) CHECK(*reused[i] == 7);
}
