// A second thread arrives, and takes a pointer that the lone first one has put on its own stack
// without publishing it. The first is either running or away at the time.
#include "../support/cycles.h"
#include "../support/foreign.h"

static void *volatile *stack_slot;
static void *volatile taken;
static sem_t may_take, has_taken;

static void take(void) {
    taken = *stack_slot;
    sem_post(&has_taken);
}

static void fill_slot(void) {
    *stack_slot = new_sample(SEED);
    CHECK(autumn_gc_is_local(*stack_slot));
}

static void wait_running(void) {
    while (!taken) continue;
}

static void wait_away(void) { sem_wait(&has_taken); }

static void hand_over(void (*wait)(void)) {
    void *volatile on_stack = NULL;
    stack_slot = &on_stack;
    taken = NULL;
    sem_init(&may_take, 0, 0);
    sem_init(&has_taken, 0, 0);
    while (autumn_gc_get_statistics().threads > 1) sched_yield();
    call_when_posted(&may_take, take);
    autumn_gc_collect(AUTUMN_GC_LOCAL); // Solitude begins here.
    run_and_wipe(fill_slot);
    sem_post(&may_take);
    run_and_wipe(wait);
    on_stack = NULL;
    stack_slot = NULL;
    collect_and_overwrite();
    CHECK(is_intact(taken, SEED));
}

int main(void) {
    hand_over(wait_away);
    hand_over(wait_running);
}
