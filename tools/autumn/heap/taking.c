// Getting snapshots: at a program's exit, or while it runs.
#include "autumn/heap/actions.h"
#include "autumn/heap/request.h"
#include "autumn/launch.h"
#include "autumn/outcome.h"
#include "autumn/output.h"
#include "autumn/printing.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/scratch.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

static void keep(const Process *process, const char *path) {
    FILE *file = output_open_snapshot(path);
    int source = open(process->snapshot, O_RDONLY | O_CLOEXEC);
    for (ssize_t copied = 1; copied;) {
        copied = source < 0 ? -1 : sendfile(fileno(file), source, NULL, INT32_MAX);
        if (copied < 0) fail("cannot write '%s': %s", path, strerror(errno));
    }
    close(source);
    output_finish(file);
    say(stderr, "autumn: the snapshot of %s (process %d) is in %s", process->program, process->id,
        path);
}

static int take_at_exit(const Options *options, const char *path) {
    Outcome outcome = outcome_of(options);
    for (size_t i = 0; i < outcome.process_count; i++) {
        const Process *process = &outcome.processes[i];
        bool is_main = process->id == outcome.id || outcome.process_count == 1;
        if (process->snapshot)
            keep(process, is_main ? path : text_format("%s.%d", path, process->id));
    }
    launch_finish();
    outcome_explain(&outcome);
    return outcome_status(&outcome);
}

int heap_snapshot(const Options *options) {
    const char *path = options->operands.items[0];
    if (!options->program == !options->pid)
        fail("'heap snapshot' takes either --pid, or '--' and a program");
    output_require(path, true);
    if (options->program) return take_at_exit(options, path);
    if (options->given & (OPTION_BACKTRACES | OPTION_WAIT))
        fail("--backtraces and --wait are for starting a program, and do not go with --pid");
    request_snapshot((pid_t)options->pid, path, options->given & OPTION_STRINGS);
    return EXIT_SUCCESS;
}

int heap_listen(const Options *options) {
    if (!options->program || !*options->program) fail("'heap listen' takes '--' and a program");
    Arguments settings = settings_of(options);
    ARGUMENTS_ADD(&settings, "AUTUMN_LISTEN=1");
    say(stderr, "autumn: to take a snapshot, run: autumn heap snapshot FILE --pid %d", getpid());
    int ending = launch_run(options->program, settings.items);
    scratch_remove();
    child_imitate_end(ending);
}
