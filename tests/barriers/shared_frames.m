// Another thread takes a block out of this thread's frame, which then forgets it.
#include "collect.h"

#include <pthread.h>

typedef struct {
    void *words[4];
} Wide;

static void (^errand)(void);
static pthread_barrier_t meeting;

// The block is on this thread's stack alone while its first owner collects.
static void *helper(void *unused) {
    for (;;) {
        pthread_barrier_wait(&meeting);
        if (!errand) return unused;
        errand();
    }
}

static void hold_and_check(void **slot, unsigned seed) {
    void *sample = *slot;
    *slot = NULL;
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    CHECK(is_intact(sample, seed));
}

NOINLINE static void hand_over(void (^block)(void)) {
    errand = block;
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    collect_and_overwrite();
    pthread_barrier_wait(&meeting);
}

// Only a shared block is safe from its first owner's collections.
NOINLINE static void hand_over_slot(void **slot, unsigned seed) {
    CHECK(!autumn_gc_is_local(*slot));
    hand_over(^{
        hold_and_check(slot, seed);
    });
}

static void from_array(void) {
    void *array[2];
    array[1] = new_sample(1);
    hand_over_slot(&array[1], 1);
}

static void from_initialized_structure(void) {
    Wide wide = {{[2] = new_sample(2)}};
    hand_over_slot(&wide.words[2], 2);
}

NOINLINE static Wide new_wide(unsigned seed) { return (Wide){{[3] = new_sample(seed)}}; }

static void from_result(void) {
    Wide wide = new_wide(3);
    hand_over_slot(&wide.words[3], 3);
}

NOINLINE void take_by_value(Wide wide) { hand_over_slot(&wide.words[0], 4); }

static void from_parameter(void) { take_by_value((Wide){{new_sample(4)}}); }

static void from_uncopied_block(void) {
    void *sample = new_sample(5);
    hand_over(^{
        void *copy = sample;
        hold_and_check(&copy, 5);
    });
}

// No other code sees this variable, so its block need not be shared.
static void not_from_private_variable(void) {
    void *volatile array[2] = {NULL, new_sample(6)};
    CHECK(autumn_gc_is_local(array[1]));
}

int main(void) {
    pthread_t thread;
    CHECK(pthread_barrier_init(&meeting, NULL, 2) == 0);
    CHECK(pthread_create(&thread, NULL, helper, NULL) == 0);
    from_array();
    from_initialized_structure();
    from_result();
    from_parameter();
    from_uncopied_block();
    not_from_private_variable();
    errand = NULL;
    pthread_barrier_wait(&meeting);
    CHECK(pthread_join(thread, NULL) == 0);
    return 0;
}
