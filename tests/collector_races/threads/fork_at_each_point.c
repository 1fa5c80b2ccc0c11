// A thread forks while a cycle, or a third thread's barrier, stands at each probe point in turn.
// Both processes keep what is reachable, free what is not, and run each finalizer once.
#include "../support/cycles.h"

static Box *volatile old_box, *volatile young_box;
static Hidden counted;
static Box *volatile *stack_slot;
static Watch *garbage;
static int finalized;

static void count_finalizer(void *block, void *data) {
    CHECK(is_intact(((Box *)block)->contents, SEED));
    finalized++;
}

static void make_blocks(void) {
    old_box = make_old(new_box(NULL));
    old_box->contents = new_sample(SEED);
    young_box = new_boxed_sample();
    *stack_slot = new_boxed_sample();
    counted = hide(new_boxed_sample());
    autumn_gc_retain(reveal(counted));
    garbage = watch(new_sample(SEED));
    finalized = 0;
    GC_register_finalizer(new_boxed_sample(), count_finalizer, NULL, NULL, NULL);
}

static void collect_and_check(void) {
    collect_and_overwrite();
    CHECK(is_intact(old_box->contents, SEED));
    CHECK(is_intact(young_box->contents, SEED));
    CHECK(is_intact((*stack_slot)->contents, SEED));
    CHECK(is_intact(((Box *)reveal(counted))->contents, SEED));
    CHECK(is_reclaimed(garbage));
    CHECK(finalized == 1);
}

static void check_child(const char *point) {
    Outcome child = run_in_child(collect_and_check);
    if (child.status) fprintf(stderr, "in the child, at '%s': %s", point, child.errors);
    CHECK(child.status == 0 && !child.errors[0]);
}

static void fork_beside_cycle(const char *point) {
    Gate *gate = start_cycle_until(point);
    check_child(point);
    finish_cycle(gate);
}

static void *shade_and_end(void *unused) {
    make_shared(*stack_slot);
    return NULL;
}

static void fork_beside_barrier(const char *point) {
    Gate *gate = start_cycle_until(BEFORE_A_ROUND), *barrier = gate_at(point);
    pthread_t thread = start_thread(shade_and_end);
    gate_await(barrier);
    check_child(point);
    gate_open(barrier);
    CHECK(pthread_join(thread, NULL) == 0);
    finish_cycle(gate);
}

static void with_new_blocks(void (*fork_at)(const char *), const char *point) {
    Box *volatile on_stack = NULL;
    stack_slot = &on_stack;
    run_and_wipe(make_blocks);
    fork_at(point);
    run_and_wipe(collect_and_check);
    stack_slot = NULL;
}

int main(void) {
    const char *const points[] = {HAS_SEIZED,     "collector: has begun",
                                  BEFORE_A_ROUND, BEFORE_CLEARING_LINKS,
                                  HAS_CLOSED,     BEFORE_THE_END};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        with_new_blocks(fork_beside_cycle, points[i]);
    with_new_blocks(fork_beside_barrier, "collector: shading");
    with_new_blocks(fork_beside_barrier, "collector: sharing");
}
