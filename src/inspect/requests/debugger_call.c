#include "inspect/requests/debugger_call.h"

#include "inspect/freeze/uncancelled.h"
#include "os/signals.h"
#include "os/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

DebuggerRequest debugger_request;

static const char *take_snapshot(void) {
    int file = open(debugger_request.threads, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return errno == EMFILE ? "the program has too many open files"
                               : "the program cannot reach the debugger's folder under TMPDIR";
    struct stat status;
    void *threads = fstat(file, &status) == 0
                        ? mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                        : MAP_FAILED;
    close(file);
    if (threads == MAP_FAILED) return "out of memory";
    const char *cause = autumn_snapshot_for_debugger(debugger_request.snapshot, threads,
                                                     status.st_size / sizeof(StoppedThread));
    munmap(threads, status.st_size);
    return cause;
}

void debugger_serve(void) {
    KEEP_ERRNO;
    UNCANCELLED_FOR_SCOPE;
    sigset_t mask;
    signals_block_all(&mask);
    debugger_request.cause = take_snapshot();
    // gdb's call ends in a fault. If that is blocked, the kernel unblocks it, and also takes away
    // the program's handler.
    sigdelset(&mask, SIGSEGV);
    signals_restore(&mask);
}
