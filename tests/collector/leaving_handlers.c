// `siglongjmp` may leave a handler that interrupted a loop, a system call or a bad access. The
// rounds are many, so that some signals come while the loop is answering the collector.
#include "support/workload.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>

static sigjmp_buf escape;
static volatile char *forbidden;

static void leave(int number) { siglongjmp(escape, number); }

static void ring_soon(void) {
    static unsigned state = 1;
    struct itimerval timer = {.it_value.tv_usec = 20 + rand_r(&state) % 100};
    CHECK(setitimer(ITIMER_REAL, &timer, NULL) == 0);
}

static void in_a_loop(Cell *list) {
    for (ring_soon();;) check_list(*(Cell *volatile *)&list, KB);
}

static void in_a_system_call(Cell *list) {
    for (ring_soon();;) pause();
}

static void in_a_bad_access(Cell *list) { *forbidden = (char)list->value; }

NOINLINE static void interrupt(void (*activity)(Cell *)) {
    Cell *list = new_list(KB);
    if (sigsetjmp(escape, true) == 0) {
        activity(list);
        CHECK(false);
    }
    autumn_gc_collect(AUTUMN_GC_LOCAL);
    make_local_garbage(4 * KB, CELL_SIZE);
    check_list(list, KB);
}

// The alarm is taken.
static void *stop_a_hang(void *unused) {
    CHECK(sleep(scaled(30 * LIGHTENING, 110)) != 0);
    return unused;
}

int main(void) {
    static char signal_stack[128 * 1024];
    CHECK(!sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL));
    forbidden = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigset_t alarms;
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &alarms, NULL);
    pthread_t collector = start_collecting();
    pthread_detach(start_thread(stop_a_hang, NULL));
    pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
    for (long round = scaled(3000, 50000); round > 0; round--) {
        struct sigaction action = {.sa_handler = leave, .sa_flags = round % 2 ? SA_ONSTACK : 0};
        CHECK(!sigaction(SIGALRM, &action, NULL) && !sigaction(SIGSEGV, &action, NULL));
        interrupt(in_a_loop);
        interrupt(in_a_system_call);
        interrupt(in_a_bad_access);
    }
    stop_collecting(collector);
}
