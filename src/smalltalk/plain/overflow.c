#include "smalltalk/plain/overflow.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

// The margin allows for a large frame.
enum { MARGIN = 1 << 20, HANDLER_STACK_SIZE = 1 << 16 };

static const char *const *main_line;
static uintptr_t stack_end;
static pthread_t main_thread;

// For any other fault it returns to the default action.
static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    bool is_overflow = fault->si_code > 0 && pthread_equal(pthread_self(), main_thread) &&
                       (uintptr_t)fault->si_addr - (stack_end - MARGIN) < 2 * (size_t)MARGIN;
    if (fault->si_code <= 0) raise(number);
    if (!is_overflow) return;
    // These are not safe in a handler, but nothing runs afterwards and their locks are recursive.
    fflush(stdout);
    fprintf(stderr, "%s: the stack has overflowed; is there a recursion without end?\n",
            *main_line ?: "autumn");
    _exit(EXIT_FAILURE);
}

void autumn_plain_watch_for_overflow(const char *const *line) {
    static char room[HANDLER_STACK_SIZE];
    struct sigaction former;
    struct rlimit limit;
    if (sigaction(SIGSEGV, NULL, &former) != 0 || former.sa_handler != SIG_DFL ||
        getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY ||
        sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL) != 0)
        return;
    main_line = line;
    main_thread = pthread_self();
    // The program's path is at the very top of the stack.
    stack_end = getauxval(AT_EXECFN) - limit.rlim_cur;
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigfillset(&action.sa_mask);
    sigaction(SIGSEGV, &action, NULL);
}
