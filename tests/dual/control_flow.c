// Jumps, signals, system calls and exit work in both modes.
#include "support/modes.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/syscall.h>

static sigjmp_buf place;

static int jump_out(const void *first, const void *second) { siglongjmp(place, 7); }

static void jump_out_of_sort(void) {
    int *numbers = new_block(2 * sizeof(int));
    switch (sigsetjmp(place, true)) {
    case 0: qsort(numbers, 2, sizeof(int), jump_out); // Falls through if it returns.
    default: CHECK(false);
    case 7: collect_if_collected();
    }
}

static void jump_from_handler(int number) { siglongjmp(place, number); }

static void *handler_in_kernel(int number) {
    void *action[4] = {0};
    CHECK(syscall(SYS_rt_sigaction, number, NULL, action, sizeof(uint64_t)) == 0);
    return action[0];
}

static void handle_signal(void) {
    CHECK(signal(SIGUSR1, jump_from_handler) == SIG_DFL);
    CHECK((handler_in_kernel(SIGUSR1) == (void *)jump_from_handler) == is_counted());
    if (sigsetjmp(place, true) != SIGUSR1) CHECK(raise(SIGUSR1) && false);

    struct sigaction action = {.sa_handler = jump_from_handler}, former;
    CHECK(sigaction(SIGUSR1, &action, &former) == 0 && former.sa_handler == jump_from_handler);
    CHECK((handler_in_kernel(SIGUSR1) == (void *)jump_from_handler) == is_counted());
    CHECK(signal(SIGUSR1, SIG_DFL) == jump_from_handler);
    CHECK(signal(SIGKILL, jump_from_handler) == SIG_ERR);
}

static void call_kernel_directly(void) {
#ifdef __x86_64__
    long result = SYS_getpid;
    __asm__ volatile("syscall" : "+a"(result) : : "rcx", "r11", "memory");
#else
    register long result __asm__("x0"), number __asm__("x8") = SYS_getpid;
    __asm__ volatile("svc 0" : "=r"(result) : "r"(number) : "memory");
#endif
    long process = result;
    CHECK(process == getpid());
}

#ifdef __GLIBC__ // musl has no on_exit.
static void say_last_words(int status, void *words) {
    fprintf(stderr, "%s %d", (char *)words, status);
}

static void exit_with_number(int number) { exit(number); } // NOLINT(bugprone-signal-handler)

static void exit_from_handler(void) {
    on_exit(say_last_words, strcpy(new_block(8), "status"));
    signal(SIGHUP, exit_with_number);
    raise(SIGHUP);
}

static void exit_in_child(void) {
    Outcome outcome = run_in_child(exit_from_handler);
    CHECK(WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) == SIGHUP);
    CHECK_TEXT(outcome.errors, "status 1");
}
#endif

int main(void) {
    run_on_two_threads(jump_out_of_sort);
    run_on_two_threads(handle_signal);
    run_on_two_threads(call_kernel_directly);
#ifdef __GLIBC__
    run_on_two_threads(exit_in_child);
#endif
}
