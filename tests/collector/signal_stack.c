// Row 34: collections on an alternate signal stack keep what either stack holds.
#include "support/workload.h"

#include <signal.h>

static int handled;

static void handle(int number) {
    Cell *list = new_list(KB);
    if (number == SIGUSR1) raise(SIGUSR2);
    collect_and_overwrite();
    check_list(list, KB);
    handled++;
}

static void *run(void *unused) {
    stack_t stack = {.ss_sp = malloc(256 * KB), .ss_size = 256 * KB};
    CHECK(sigaltstack(&stack, NULL) == 0);
    Cell *list = new_list(2 * KB);
    raise(SIGUSR1);
    check_list(list, 2 * KB);
    CHECK(sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0);
    free(stack.ss_sp);
    collect_and_overwrite();
    check_list(list, 2 * KB);
    return unused;
}

int main(void) {
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_ONSTACK};
    CHECK(sigaction(SIGUSR1, &action, NULL) == 0 && sigaction(SIGUSR2, &action, NULL) == 0);
    run(NULL);
    pthread_t collector = start_collecting();
    join_thread(start_thread(run, NULL));
    stop_collecting(collector);
    CHECK(handled == 4);
}
