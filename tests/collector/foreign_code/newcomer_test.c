// What a lone thread has put in its variables is safe with the second thread that comes to read it,
// though the first only spins meanwhile.
#include "../support/workload.h"
#include "helpers.h"

static Cell **volatile variable;
static atomic_int stage, steps;

static void take_and_hold(void) {
    Cell *list = *variable;
    *variable = NULL;
    steps = 1;
    wait_until(&steps, 2);
    check_list(list, KB);
}

static void fill_variable(void) { *variable = new_list(KB); }

int main(void) {
    static Errand errand = {&stage, take_and_hold};
    Cell *list = NULL;
    variable = &list;
    pthread_t thread = foreign_start_thread(&errand);
    autumn_gc_collect(AUTUMN_GC_LOCAL);
    run_and_wipe(fill_variable);
    stage = 1;
    while (steps < 1) continue;
    objc_clear_stack(0);
    collect_and_overwrite();
    steps = 2;
    wait_until(&stage, 2);
    stage = 3;
    join_thread(thread);
    variable = NULL;
}
