// One block at a time whose fate a test follows. It starts out local and unwatched, so that
// whatever is meant to hold it must also publish it.
#pragma once

#include "collect.h"

enum { SUBJECT_SEED = 4711 };
static Hidden subject;
static Watch *subject_watch;

static inline void *new_subject(void) {
    void *block = new_sample(SUBJECT_SEED);
    subject = hide(block);
    subject_watch = NULL;
    return block;
}

static inline void inspect_subject(void) {
    CHECK(is_intact(reveal(subject), SUBJECT_SEED));
    if (!subject_watch) subject_watch = watch(reveal(subject));
}

static inline void check_subject_lives(void) {
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    collect_and_overwrite();
    run_and_wipe(inspect_subject);
    CHECK(survives(subject_watch));
}

// Only after `check_subject_lives`.
static inline void check_subject_dies(void) { CHECK(is_reclaimed(subject_watch)); }

// `hold` gives a new subject to a holder, and `drop` takes it away.
static inline void check_holder(void (*hold)(void), void (*drop)(void)) {
    run_and_wipe(hold);
    check_subject_lives();
    run_and_wipe(drop);
    check_subject_dies();
}
