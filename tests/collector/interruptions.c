// A handler that stores no pointer may interrupt anything, barriers and collections included, on
// either stack. It may loop, call foreign code and read the heap.
#include "support/workload.h"

#include <signal.h>

#define LIVE (512 * KB)
static Cell *volatile constant;
static atomic_int handled, started;

// NOLINTBEGIN(bugprone-signal-handler): these only read.
static void handle(int number) {
    (void)number;
    check_list(constant, 4 * KB);
    CHECK(getppid() > 0);
    handled++;
}
// NOLINTEND(bugprone-signal-handler)

static void *work(void *unused) {
    static char signal_stack[128 * 1024];
    CHECK(!sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL));
    Cell **forest = new_forest(LIVE);
    started = 1;
    while (!collecting_is_over) {
        Cell *local = new_list(KB);
        churn_forest(forest, LIVE, 64 * KB);
        make_local_garbage(64 * KB, CELL_SIZE);
        for (int i = 0; i < 100; i++) CHECK(getpid() > 0);
        check_list(local, KB);
        check_forest(forest, LIVE);
    }
    return unused;
}

int main(void) {
    alarm(100);
    constant = new_list(4 * KB);
    CHECK(!sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle}, NULL));
    CHECK(!sigaction(SIGUSR2, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_ONSTACK},
                     NULL));
    pthread_t collector = start_collecting(), worker = start_thread(work, NULL);
    wait_until(&started, 1);
    double deadline = seconds_now() + (double)scaled(1, 30);
    // ThreadSanitizer 19 may leave all signals blocked when two are pending: LLVM's issue 134358.
    int second_signal = __has_feature(thread_sanitizer) ? SIGUSR1 : SIGUSR2;
    for (int i = 0; handled < 100 || seconds_now() < deadline; i++) {
        CHECK(pthread_kill(worker, i % 2 ? SIGUSR1 : second_signal) == 0);
        usleep(20);
    }
    stop_collecting(collector);
    join_thread(worker);
}
