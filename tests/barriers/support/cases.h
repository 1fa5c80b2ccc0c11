// A case stores `fresh()` somewhere, most often in the old block that it is given, and returns the
// slot. Nothing else holds the fresh block, so only the barrier can save it.
#pragma once

#include "collect.h"

enum { HOLDER_WORDS = 64 };

typedef struct {
    const char *name;
    void *(*store)(void **holder);
    bool is_up_to_stage;
} Case;

#define CASE(store) {#store, store, true}
// One whose barrier is in the runtime, so that it passes whatever the stage leaves out.
#define RUNTIME_CASE(store) {#store, store, false}

static unsigned current_seed;
static bool fresh_is_shared;

NOINLINE __attribute__((unused)) static void *fresh(void) {
    void *sample = new_sample(current_seed);
    return fresh_is_shared ? make_shared(sample) : sample;
}

// Hides a value from the optimiser.
static inline size_t unknown(size_t value) {
    volatile size_t copy = value;
    return copy;
}

static inline void *old_holder(void) {
    void *holder = autumn_gc_allocate(HOLDER_WORDS * sizeof(void *));
    autumn_gc_retain(holder);
    return make_old(holder);
}

static const Case *current_case;
static void **current_holder;
static void *current_slot;

static void run_current_case(void) { current_slot = current_case->store(current_holder); }

static inline bool case_keeps_its_block(const Case *each) {
    current_case = each;
    current_holder = (void **)old_holder();
    current_seed++;
    run_and_wipe(run_current_case);
    autumn_gc_collect(AUTUMN_GC_LOCAL);
    autumn_gc_collect(AUTUMN_GC_YOUNG);
    make_local_garbage(256 * KB, SAMPLE_SIZE);
    autumn_gc_collect(AUTUMN_GC_FULL);
    make_local_garbage(256 * KB, SAMPLE_SIZE);
    return is_intact(*(void *volatile *)current_slot, current_seed);
}

// A local block must be published, and a shared one must have its slot remembered. Given any
// argument, a program checks that it was built without barriers: each case must lose its block.
static inline int run_cases(const Case *cases, size_t count, bool lacks_barriers) {
    int failures = 0;
    for (int shared = 0; shared <= !lacks_barriers; shared++) {
        fresh_is_shared = shared;
        for (const Case *each = cases; each < cases + count; each++) {
            if (lacks_barriers && !each->is_up_to_stage) continue;
            if (case_keeps_its_block(each) != lacks_barriers) continue;
            fprintf(stderr, "%s %s its %s block\n", each->name, lacks_barriers ? "kept" : "lost",
                    shared ? "shared" : "local");
            failures++;
        }
    }
    return failures > 0;
}

#define RUN_CASES(...)                                                                             \
    int main(int count, char **arguments) {                                                        \
        (void)arguments;                                                                           \
        static const Case cases[] = {__VA_ARGS__};                                                 \
        return run_cases(cases, sizeof cases / sizeof *cases, count > 1);                          \
    }
