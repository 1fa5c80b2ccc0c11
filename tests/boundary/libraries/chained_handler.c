// A library's handler may pass a signal on to the program's as a plain call.
#include "check.h"
#include "library.h"

#include <signal.h>

static volatile sig_atomic_t handled;

static void note(int number) { handled = number; }

int main(void) {
    CHECK(signal(SIGUSR1, note) != SIG_ERR);
    library_chain_handler(SIGUSR1);
    CHECK(raise(SIGUSR1) == 0);
    CHECK(handled == SIGUSR1);
}
