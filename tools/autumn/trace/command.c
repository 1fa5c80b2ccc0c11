#include "autumn/trace/command.h"

#include "autumn/launch.h"
#include "autumn/output.h"
#include "autumn/printing.h"
#include "autumn/trace/ring_reader.h"
#include "autumn/trace/summary.h"
#include "autumn/trace/timeline.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/text.h"

#include <signal.h>
#include <stdlib.h>

// Gives the program and its arguments.
static const char *const *read_options(const char *const *items, const char **path) {
    for (; *items && !text_equals(*items, "--"); items++) {
        if (!text_equals(*items, "-o"))
            fail("'%s' is before '--', where only -o FILE goes; see 'autumn trace --help'", *items);
        items++;
        if (!*items || !**items || text_equals(*items, "--")) fail("-o needs the name of a file");
        if (text_equals(*items, "-")) fail("-o takes a file, since the program has the output");
        *path = *items;
    }
    if (!*items || !items[1]) fail("'trace' needs '--' and a program; see 'autumn trace --help'");
    return items + 1;
}

// Opening has this process ignore the signal, which the program must not inherit.
static FILE *open_timeline(const char *path) {
    struct sigaction inherited;
    sigaction(SIGXFSZ, NULL, &inherited);
    FILE *file = output_open(path);
    sigaction(SIGXFSZ, &inherited, NULL);
    return file;
}

static int trace_command(const char *const *items) {
    const char *path = "autumn-trace.json";
    const char *const *program = read_options(items, &path);
    FILE *file = open_timeline(path);
    launch_folder(); // From here on signals are held, also in the reader's thread.
    timeline_begin(file);
    int ending = launch_run(program, (const char *[]){ring_reader_start(), NULL});
    uint64_t losses = ring_reader_stop();
    timeline_end(child_last_process(), launch_ending_in_words(ending));
    bool has_run = recording.processes.count;
    if (has_run) output_finish(file);
    launch_finish();

    if (has_run) summary_print(stderr, losses);
    if (ending) say(stderr, "autumn: %s %s", *program, launch_ending_in_words(ending));
    if (has_run)
        say(stderr, "The timeline is in %s. Open it in Perfetto.", path);
    else
        say(stderr, "autumn: %s did not run on Autumn, so there is no timeline", *program);
    return ending ? launch_status(ending) : has_run ? EXIT_SUCCESS : STATUS_NOT_INSPECTED;
}

const Command TRACE_COMMAND = {
    .name = "trace",
    .usage = "[-o FILE] -- PROGRAM [ARGUMENTS]",
    .summary = "Writes a timeline of collections, stalls, the heap's size and objects by class.",
    .details = "\n"
               "  -o FILE  For the trace-event JSON: autumn-trace.json by default.\n"
               "\n"
               "Exit status: 0 success, 1 autumn's own failure, 3 the program failed,\n"
               "4 it crashed, 5 it did not run on Autumn.\n",
    .run = trace_command,
};
