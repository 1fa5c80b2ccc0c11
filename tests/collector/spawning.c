// Other programs can be started while collections run, also by `vfork`, which borrows the thread.
#include "support/workload.h"

#include <spawn.h>

static char *volatile command[] = {"true", NULL};

static pid_t by_posix_spawn(void) {
    char **arguments = autumn_gc_allocate(2 * sizeof *arguments);
    arguments[0] = GC_strdup(command[0]);
    pid_t child;
    CHECK(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0);
    return child;
}

// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
static pid_t by_vfork(void) {
    pid_t child = vfork();
    if (child != 0) return child;
    execvp(command[0], (char **)command);
    _exit(1);
}
// NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)

int main(void) {
    alarm(100);
    pthread_t collector = start_collecting();
    for (long round = scaled(100, 3000); round > 0; round--) {
        Cell *list = new_list(KB);
        pid_t child = round % 2 ? by_vfork() : by_posix_spawn();
        int status;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
        make_local_garbage(64 * KB, CELL_SIZE);
        check_list(list, KB);
    }
    stop_collecting(collector);
}
