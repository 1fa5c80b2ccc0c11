// Each mode of objc_collect reclaims what it should, and no more.
#include "support/finalizing.h"

static void collect(unsigned long mode) { objc_collect(mode | OBJC_WAIT_UNTIL_DONE); }

static void drop_old_and_young(void) {
    make_old(new_mortal(1));
    make_shared(new_mortal(2));
}

static void check_generational_and_full(void) {
    run_and_wipe(drop_old_and_young);
    collect(OBJC_GENERATIONAL_COLLECTION);
    CHECK(finalized == 1);
    collect(OBJC_FULL_COLLECTION);
    CHECK(finalized == 2 && deaths() == 2);
}

// Each of these dies only after the finalizer of the one before it.
static id volatile dominoes[4];

static void check_exhaustive(void) {
    wiping(^{
        for (int i = 0; i < 4; i++)
            dominoes[i] = new_scripted(^(Scripted *dying) {
                dominoes[(i + 1) % 4] = nil;
            });
        dominoes[0] = nil;
    });
    long before = finalized;
    collect(OBJC_EXHAUSTIVE_COLLECTION);
    CHECK(finalized == before + 4 && deaths() == 4);
}

static void check_without_waiting(void) {
    long before = finalized;
    run_and_wipe(drop_old_and_young);
    objc_collect(OBJC_FULL_COLLECTION);
    for (int waited = 0; finalized < before + 2; waited++) {
        CHECK(waited < 30000);
        usleep(1000);
    }
}

// The mode is ignored, and nothing has escaped since the last collection.
static void check_if_needed(void) {
    collect(OBJC_EXHAUSTIVE_COLLECTION);
    autumn_gc_statistics before = autumn_gc_get_statistics();
    collect(OBJC_COLLECT_IF_NEEDED | OBJC_FULL_COLLECTION);
    autumn_gc_statistics after = autumn_gc_get_statistics();
    CHECK(after.full_collections == before.full_collections);
    CHECK(after.young_collections == before.young_collections);
}

int main(void) {
    check_generational_and_full();
    check_exhaustive();
    check_without_waiting();
    check_if_needed();
}
