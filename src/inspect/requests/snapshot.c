// The ways to ask for a snapshot: by a call, from a debugger, at exit, and from another process.
#include "inspect/capture/capture.h"
#include "inspect/format.h"
#include "inspect/freeze/stuck.h"
#include "inspect/requests/debugger_call.h"
#include "inspect/requests/listener.h"
#include "os/report.h"
#include "os/signals.h"
#include "os/switches.h"
#include "os/system.h"
#include "runtime/traits.h"

#include <autumn/inspect.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Freeze freeze;
    const StoppedThread *stopped; // NULL unless a debugger asks.
    size_t stopped_count;
} Request;

// The file is made under another name, so a failure loses nothing and a reader sees no part of one.
static const char *write_snapshot(const char *path, Request request) {
    char temporary[PATH_MAX];
    struct stat existing;
    if (!path || !*path) return "no path was given";
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return "something other than a file is there";
    if ((size_t)snprintf(temporary, sizeof temporary, "%s.part-XXXXXX", path) >= sizeof temporary)
        return strerror(ENAMETOOLONG);
    int file = request.freeze.file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0) return strerror(errno);
    const char *fault = request.stopped
                            ? freeze_stopped_and_run(request.freeze, capture, request.stopped,
                                                     request.stopped_count)
                            : freeze_and_run(request.freeze, capture);
    if (close(file) != 0 && !fault) fault = strerror(errno);
    if (!fault && rename(temporary, path) != 0) fault = strerror(errno);
    if (fault) unlink(temporary);
    return fault;
}

static void complain(const char *path, const char *fault) {
    inform("cannot write a snapshot to '%s': %s", path ? path : "", fault);
}

static bool write_or_complain(const char *path, const void *function, unsigned flags) {
    KEEP_ERRNO;
    Request request = {.freeze = {.function = function, .options = flags}};
    // Neither a lack of memory nor a signal may end the program while the file is unfinished.
    traits_refresh();
    BLOCK_SIGNALS_FOR_SCOPE;
    const char *fault = write_snapshot(path, request);
    if (fault) complain(path, fault);
    return !fault;
}

bool autumn_snapshot(const char *path, unsigned options) {
    if (options & ~AUTUMN_SNAPSHOT_STRINGS)
        return report("autumn_snapshot was given the unknown options %#x", options), false;
    bool is_written =
        write_or_complain(path, (const void *)autumn_snapshot, options ? SNAPSHOT_HAS_STRINGS : 0);
    __asm__ volatile(""); // A tail call would leave no frame to find.
    return is_written;
}

const char *autumn_snapshot_for_debugger(const char *path, const StoppedThread *threads,
                                         size_t count) {
    KEEP_ERRNO;
    if (!threads) return "no threads were given";
    return write_snapshot(path, (Request){.stopped = threads, .stopped_count = count});
}

static char *path_at_exit;
static pid_t first_process; // A child of fork has lost its other threads, and so seems to leak.
static bool keeps_strings;

// The path is made absolute, since the program may leave its folder.
static char *expand(const char *pattern) {
    char *path;
    size_t size;
    FILE *text = open_memstream(&path, &size);
    char *folder = pattern[0] == '/' ? NULL : realpath(".", NULL);
    if (!text) fatal("out of memory: AUTUMN_SNAPSHOT cannot be read");
    if (folder) fprintf(text, "%s/", folder);
    for (const char *mark; (mark = strstr(pattern, "%p")); pattern = mark + strlen("%p"))
        fprintf(text, "%.*s%d", (int)(mark - pattern), pattern, getpid());
    fputs(pattern, text);
    fclose(text);
    free(folder);
    return path;
}

AT_START(LAYER_INSPECT) void read_snapshot_switches(void) {
    if (switch_flag("AUTUMN_LISTEN", false)) listener_start();
    const char *pattern = secure_getenv("AUTUMN_SNAPSHOT");
    if (!pattern || !*pattern) return;
    path_at_exit = expand(pattern);
    first_process = getpid();
    keeps_strings = switch_flag("AUTUMN_SNAPSHOT_STRINGS", false);
}

// This follows the program's exit handlers, and the destructors of all that use the runtime.
__attribute__((destructor(LAYER_INSPECT))) static void write_at_exit(void) {
    if (!path_at_exit || getpid() != first_process) return;
    if (lock_is_stuck(&runtime_lock)) return complain(path_at_exit, LOCK_IS_STUCK);
    const void *real_exit = dlsym(RTLD_NEXT, "exit"); // NULL in a static program.
    write_or_complain(path_at_exit, real_exit ? real_exit : (const void *)exit,
                      SNAPSHOT_IS_AT_EXIT | (keeps_strings ? SNAPSHOT_HAS_STRINGS : 0));
}
