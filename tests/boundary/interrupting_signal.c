// `signal` respects `siginterrupt`.
#include "check.h"

#include <signal.h>

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

static void ignore(int number) {}

static bool restarts_calls(bool interrupts) {
    CHECK(siginterrupt(SIGUSR1, interrupts) == 0);
    CHECK(signal(SIGUSR1, ignore) != SIG_ERR);
    struct sigaction action;
    CHECK(sigaction(SIGUSR1, NULL, &action) == 0 && action.sa_handler == ignore);
    return action.sa_flags & SA_RESTART;
}

int main(void) {
    CHECK(!restarts_calls(true));
    CHECK(restarts_calls(false));
}
