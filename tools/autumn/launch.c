#include "autumn/launch.h"

#include "common/child.h"
#include "common/fail.h"
#include "common/scratch.h"
#include "common/text.h"
#include "common/tree.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define RUNTIME "libobjc.so.4.6"

const char *launch_folder(void) {
    static const char *folder;
    if (folder) return folder;
    child_hold_signals();
    folder = scratch_create();
    // These mean something in LD_LIBRARY_PATH, or in the name of a snapshot.
    const char *special = strpbrk(folder, ":;$%");
    if (special)
        fail("cannot work in '%s', because of its '%c'; set TMPDIR to another place", folder,
             *special);
    return folder;
}

// The tree's own lib folder would also put its other libraries before those that the program chose.
static char *runtime_first(void) {
    char *runtime = tree_path("lib/" RUNTIME), *folder = text_format("%s/lib", launch_folder());
    if (access(runtime, R_OK) != 0) fail("cannot read '%s': %s", runtime, strerror(errno));
    if (mkdir(folder, S_IRWXU) != 0 || symlink(runtime, text_format("%s/" RUNTIME, folder)) != 0)
        fail("cannot write in '%s': %s", launch_folder(), strerror(errno));
    const char *others = getenv("LD_LIBRARY_PATH");
    // An empty entry would stand for the working folder.
    return others && *others ? text_format("LD_LIBRARY_PATH=%s:%s", folder, others)
                             : text_format("LD_LIBRARY_PATH=%s", folder);
}

int launch_run(const char *const *program, const char *const *settings) {
    if (!*program) fail("name the program to run after '--'");
    Arguments command = {0}, added = {0}, own_environment = {0};
    arguments_append(&command, program);
    ARGUMENTS_ADD(&added, runtime_first());
    arguments_append(&added, settings);
    arguments_append(&own_environment, (const char *const *)environ);
    for (size_t i = 0; i < added.count; i++) putenv((char *)added.items[i]);
    // Orphans become our children, so that they can be waited for.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int ending = child_run(&command, NULL, NULL);
    environ = (char **)own_environment.items;
    if (!child_last_process()) exit(EXIT_FAILURE);
    return ending;
}

void launch_wait_for_descendants(unsigned seconds) {
    if (!seconds || child_interruption()) return;
    sigset_t awaited;
    sigemptyset(&awaited);
    for (const int *each = (const int[]){SIGCHLD, SIGALRM, SIGINT, SIGTERM, 0}; *each; each++)
        sigaddset(&awaited, *each);
    alarm(seconds);
    for (int received = SIGCHLD; received == SIGCHLD || received < 0;) {
        pid_t ended = waitpid(-1, NULL, WNOHANG);
        if (ended < 0) break;
        if (!ended) received = sigwaitinfo(&awaited, NULL);
    }
    alarm(0);
    // This discards an alarm that came just too late.
    signal(SIGALRM, signal(SIGALRM, SIG_IGN));
}

void launch_finish(void) {
    scratch_remove();
    child_release_signals();
}

int launch_status(int ending) {
    if (WIFSIGNALED(ending)) return STATUS_PROGRAM_CRASHED;
    return WEXITSTATUS(ending) ? STATUS_PROGRAM_FAILED : EXIT_SUCCESS;
}

char *launch_ending_in_words(int ending) {
    if (!WIFSIGNALED(ending))
        return text_format("%s with status %d", WEXITSTATUS(ending) ? "failed" : "exited",
                           WEXITSTATUS(ending));
    int number = WTERMSIG(ending);
    bool is_fault = number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
                    number == SIGABRT || number == SIGTRAP || number == SIGSYS;
    const char *verb = is_fault ? "crashed with" : "was ended by", *name = sigabbrev_np(number);
    if (!name) return text_format("%s signal %d", verb, number);
    return text_format("%s SIG%s (%s)", verb, name, strsignal(number));
}
