#include "common/child.h"

#include "common/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// As a shell reports them.
enum { STATUS_CANNOT_RUN = 126, STATUS_SIGNAL_BASE = 128 };

static sigset_t held_signals;
static sigset_t inherited_mask;
static int interruption;
static pid_t *last_process; // Shared with the child until it becomes the command.

void child_hold_signals(void) {
    // Job control must stop this process too, or the shell would go on waiting for it.
    sigfillset(&held_signals);
    sigdelset(&held_signals, SIGTSTP);
    sigdelset(&held_signals, SIGTTIN);
    sigdelset(&held_signals, SIGTTOU);
    sigprocmask(SIG_BLOCK, &held_signals, &inherited_mask);
    // If it came to us ignored, the kernel would discard the child's status.
    signal(SIGCHLD, SIG_DFL);
}

void child_release_signals(void) { sigprocmask(SIG_SETMASK, &inherited_mask, NULL); }

static bool redirect_to(const char *log) {
    int file = creat(log, S_IRUSR | S_IWUSR);
    return file >= 0 && dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0;
}

static _Noreturn void become(const Arguments *command, const char *temporary_folder,
                             const char *log) {
    // SIGKILL is the one signal that the parent cannot pass on.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    *last_process = getpid();
    child_release_signals();
    if (temporary_folder) setenv("TMPDIR", temporary_folder, 1);
    if (!log || redirect_to(log)) arguments_execute(command);
    complain("cannot run '%s': %s", command->items[0], strerror(errno));
    *last_process = 0;
    _exit(STATUS_CANNOT_RUN);
}

// The terminal signals its whole process group, and one Ctrl-C must not arrive as two.
static bool came_from_terminal(const siginfo_t *received) {
    int number = received->si_signo;
    return received->si_code == SI_KERNEL &&
           (number == SIGINT || number == SIGQUIT || number == SIGWINCH);
}

// Under nohup, for one, a signal that is held arrives although it is ignored.
static bool asks_to_end(int number) {
    struct sigaction action;
    return (number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGTERM) &&
           sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN;
}

int child_interruption(void) { return interruption; }

pid_t child_last_process(void) { return *last_process; }

int child_run(const Arguments *command, const char *temporary_folder, const char *log) {
    last_process =
        mmap(NULL, sizeof(pid_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = last_process == MAP_FAILED ? -1 : fork();
    if (child < 0) fail("cannot start '%s': %s", command->items[0], strerror(errno));
    if (child == 0) become(command, temporary_folder, log);
    for (;;) {
        siginfo_t received;
        int status = 0;
        if (sigwaitinfo(&held_signals, &received) < 0) continue;
        if (asks_to_end(received.si_signo)) interruption = received.si_signo;
        if (received.si_signo == SIGCHLD) {
            // Any other is an orphan that this process has adopted.
            for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
                if (ended == child) return status;
        } else if (!came_from_terminal(&received) && received.si_pid != child) {
            kill(child, received.si_signo);
        }
    }
}

void child_imitate_end(int status) {
    if (WIFEXITED(status)) exit(WEXITSTATUS(status));
    int number = WTERMSIG(status);
    // A core dump of ours would replace the child's.
    prctl(PR_SET_DUMPABLE, 0);
    signal(number, SIG_DFL);
    sigset_t only_this;
    sigemptyset(&only_this);
    sigaddset(&only_this, number);
    sigprocmask(SIG_UNBLOCK, &only_this, NULL);
    raise(number);
    exit(STATUS_SIGNAL_BASE + number);
}
