#include "autumn/outcome.h"

#include "autumn/catalog.h"
#include "autumn/launch.h"
#include "autumn/printing.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

Arguments settings_of(const Options *options) {
    Arguments settings = {0};
    if (options->given & OPTION_BACKTRACES) ARGUMENTS_ADD(&settings, "AUTUMN_BACKTRACES=1");
    if (options->given & OPTION_STRINGS) ARGUMENTS_ADD(&settings, "AUTUMN_SNAPSHOT_STRINGS=1");
    return settings;
}

static const char *excuse_of(const Outcome *outcome, pid_t id) {
    if (id != outcome->id && kill(id, 0) == 0) return "it is still running; see --wait";
    if (id != outcome->id)
        return "it crashed, was killed, left by _exit or exec, or could not write its snapshot";
    if (WIFSIGNALED(outcome->ending)) return "it did not get to its exit";
    return "it left by _exit or exec, or could not write its snapshot";
}

static Process process_of(const Outcome *outcome, const char *id) {
    char program[PATH_MAX] = "";
    (void)!readlink(text_format("%s/%s", launch_folder(), id), program, sizeof program - 1);
    Process process = {.id = (pid_t)strtol(id, NULL, 10), .program = text_format("%s", program)};
    const char *snapshot = text_format("%s/%s.heap", launch_folder(), id);
    if (access(snapshot, F_OK) == 0) {
        process.snapshot = snapshot;
    } else {
        process.excuse = excuse_of(outcome, process.id);
    }
    return process;
}

static int is_announcement(const struct dirent *entry) {
    return !entry->d_name[strspn(entry->d_name, "0123456789")];
}

Outcome outcome_of(const Options *options) {
    Arguments settings = settings_of(options);
    ARGUMENTS_ADD(&settings, text_format("AUTUMN_ANNOUNCE=%s", launch_folder()),
                  text_format("AUTUMN_SNAPSHOT=%s/%%p.heap", launch_folder()));
    Outcome outcome = {.program = options->program[0]};
    outcome.ending = launch_run(options->program, settings.items);
    outcome.id = child_last_process();
    launch_wait_for_descendants(options->wait_seconds);

    struct dirent **entries;
    int count = scandir(launch_folder(), &entries, is_announcement, versionsort);
    if (count < 0) fail("cannot read '%s': %s", launch_folder(), strerror(errno));
    outcome.processes = allocated(calloc(count + 1, sizeof(Process)));
    for (int i = 0; i < count; i++)
        outcome.processes[outcome.process_count++] = process_of(&outcome, entries[i]->d_name);
    return outcome;
}

int outcome_status(const Outcome *outcome) {
    if (outcome->ending) return launch_status(outcome->ending);
    for (size_t i = 0; i < outcome->process_count; i++)
        if (!outcome->processes[i].snapshot) return STATUS_NOT_INSPECTED;
    return outcome->process_count ? EXIT_SUCCESS : STATUS_NOT_INSPECTED;
}

void outcome_explain(const Outcome *outcome) {
    if (outcome->ending)
        say(stderr, "autumn: %s %s", outcome->program, launch_ending_in_words(outcome->ending));
    if (!outcome->process_count)
        say(stderr,
            "autumn: %s did not run on Autumn, so nothing was inspected. It must load "
            "libobjc.so.4.6 by way of LD_LIBRARY_PATH, which a setuid program and DT_RPATH do not",
            outcome->program);
    for (size_t i = 0; i < outcome->process_count; i++) {
        const Process *process = &outcome->processes[i];
        if (process->excuse)
            say(stderr, "autumn: %s (process %d) was not inspected: %s", process->program,
                process->id, process->excuse);
    }
}
