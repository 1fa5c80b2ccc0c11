// Row 32: a thread that blocks every signal and never registers keeps what is on its stack. The
// collector installs no handler, and its own threads take none of the program's signals.
#include "support/workload.h"

#include <signal.h>

static atomic_int stage;
static Watch *watched;

static void *work(void *unused) {
    Cell *local = new_list(KB), *shared = new_list(KB);
    watched = watch(shared);
    stage = 1;
    while (stage < 2) make_local_garbage(KB, CELL_SIZE);
    check_list(local, KB);
    check_list(shared, KB);
    return unused;
}

int main(void) {
    alarm(60);
    while (shared_collections() == 0) make_shared_garbage(MB);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_t thread = start_thread(work, NULL);
    // Any thread that could take this would end the process.
    CHECK(kill(getpid(), SIGUSR1) == 0);
    sigdelset(&all, SIGALRM);
    pthread_sigmask(SIG_SETMASK, &all, NULL);

    wait_until(&stage, 1);
    for (int i = 0; i < 10; i++) CHECK(survives(watched));
    stage = 2;
    join_thread(thread);
    CHECK(is_reclaimed(watched));

    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0)
            CHECK(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
    }
}
