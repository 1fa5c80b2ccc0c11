// An old block with a link in it is kept for a finalizer, which makes it young. The cycle that then
// frees it drops the link, or a later one would write to the freed block.
#include "../support/cycles.h"

static void *volatile target;
static Hidden holder;

static void do_nothing(void *block, void *data) {}

static void make_holder(void) {
    void **block = autumn_gc_allocate_unscanned(sizeof *block);
    target = make_old(new_sample(SEED));
    CHECK(GC_general_register_disappearing_link(block, target) == GC_SUCCESS);
    GC_register_finalizer(make_old(block), do_nothing, NULL, NULL, NULL);
    holder = hide(block);
}

int main(void) {
    run_and_wipe(make_holder);
    autumn_gc_collect(AUTUMN_GC_FULL);
    wipe_dead_frames();
    finish_cycle(start_cycle_until(BEFORE_THE_END));
    bool is_still_registered = GC_unregister_disappearing_link(reveal(holder));
    CHECK(!is_still_registered);
}
