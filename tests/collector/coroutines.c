// Row 34: collections on a `makecontext` stack keep what the main stack and the suspended stacks
// hold.
#include "support/workload.h"

#include <ucontext.h>

enum { COROUTINES = 4, STACK_SIZE = 256 * 1024 };
static ucontext_t scheduler, *contexts;
static Watch *watches[COROUTINES];
static int finished;

NOINLINE static void take_turns(int number) {
    Cell *shared = new_list(KB);
    watches[number] = watch(shared);
    for (int turn = 0; turn < 3; turn++) {
        Cell *local = new_list(2 * KB);
        CHECK(swapcontext(&contexts[number], &scheduler) == 0);
        collect_and_overwrite();
        check_list(local, 2 * KB);
        check_list(shared, KB);
    }
    finished++;
}

// Even ones have a collected stack, and odd ones a stack that is added as roots.
static void make_coroutines(void) {
    contexts = autumn_gc_allocate(COROUTINES * sizeof *contexts);
    for (int i = 0; i < COROUTINES; i++) {
        CHECK(getcontext(&contexts[i]) == 0);
        void *stack = i % 2 ? calloc(1, STACK_SIZE) : autumn_gc_allocate(STACK_SIZE);
        if (i % 2) autumn_gc_add_roots(stack, STACK_SIZE);
        contexts[i].uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
        contexts[i].uc_link = &scheduler;
        makecontext(&contexts[i], (void (*)(void))take_turns, 1, i);
    }
}

static void schedule(void) {
    for (finished = 0; finished < COROUTINES;)
        for (int i = 0; i < COROUTINES; i++) {
            Cell *on_main_stack = new_list(KB);
            CHECK(swapcontext(&scheduler, &contexts[i]) == 0);
            if (i % 2) collect_and_overwrite();
            check_list(on_main_stack, KB);
        }
}

static void drop_coroutines(void) {
    for (int i = 1; i < COROUTINES; i += 2) {
        autumn_gc_remove_roots(contexts[i].uc_stack.ss_sp, STACK_SIZE);
        free(contexts[i].uc_stack.ss_sp);
    }
    contexts = NULL;
    memset(&scheduler, 0, sizeof scheduler);
}

static void *run(void *unused) {
    run_and_wipe(make_coroutines);
    run_and_wipe(schedule);
    run_and_wipe(drop_coroutines);
    for (int i = 0; i < COROUTINES; i++) CHECK(is_reclaimed(watches[i]));
    return unused;
}

int main(void) {
    run(NULL);
    pthread_t collector = start_collecting();
    join_thread(start_thread(run, NULL));
    stop_collecting(collector);
}
