// Usage: launch PROGRAM [ARGUMENT...]. Runs it, then prints a last line with the times at which it
// started and ended and its peak memory in KiB. Linux counts the image from before exec in a
// process's peak, so the parent has to be this small, and not Python.
#include "clock.h"
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    long long started = nanoseconds(CLOCK_MONOTONIC);
    pid_t child = fork();
    if (child == 0) {
        execv(argv[1], argv + 1);
        perror(argv[1]);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child) {
        perror("launch");
        return 1;
    }
    printf("\n%lld %lld %ld\n", started, nanoseconds(CLOCK_MONOTONIC), usage.ru_maxrss);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
