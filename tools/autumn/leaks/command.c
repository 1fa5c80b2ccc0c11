#include "autumn/leaks/command.h"

#include "autumn/export/picture.h"
#include "autumn/launch.h"
#include "autumn/leaks/report.h"
#include "autumn/outcome.h"
#include "autumn/output.h"
#include "autumn/printing.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_GROUPS = 50 };

typedef struct {
    Options options;
    Suppressions suppressions;
    FILE *text;        // NULL if the JSON takes its place.
    FILE *json_stream; // NULL if the JSON is for a file, which is written at the end.
    Outcome outcome;   // All zeros for a stored snapshot.
    Findings **findings;
    size_t count;
} Check;

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat opened;
    return fstat(descriptor, &opened) == 0 && file->st_dev == opened.st_dev &&
           file->st_ino == opened.st_ino;
}

static FILE *stream_of(int descriptor, const char *path) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream) fail("cannot write '%s': %s", path, strerror(errno));
    return stream;
}

// This comes before the program runs, so that a mistake costs no time.
static void prepare_json(Check *check) {
    const char *path = check->options.json_file;
    bool has_program = check->options.program, is_dash = text_equals(path, "-");
    struct stat place;
    bool exists = (is_dash ? fstat(STDOUT_FILENO, &place) : stat(path, &place)) == 0;
    // Nothing parses a terminal, or /dev/null.
    bool may_be_parsed = exists && !S_ISCHR(place.st_mode);
    if (has_program && may_be_parsed && is_open_as(&place, STDERR_FILENO))
        fail("the JSON in '%s' would mix with the program's errors; give it a file", path);
    if (is_dash || (may_be_parsed && is_open_as(&place, STDOUT_FILENO))) {
        check->json_stream = stream_of(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), path);
        if (has_program) dup2(STDERR_FILENO, STDOUT_FILENO);
        if (!has_program) check->text = NULL;
    } else if (exists && (!S_ISREG(place.st_mode) || text_after(path, "/dev/fd/"))) {
        check->json_stream = stream_of(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), path);
    } else {
        output_require(path, false);
    }
}

static void check_graph(Check *check, const Graph *graph) {
    Findings *findings = findings_of(graph, &check->suppressions, check->options.frames);
    if (check->text) report_print(check->text, findings, check->options.limit);
    check->findings = with_room_after(check->findings, check->count, sizeof(void *));
    check->findings[check->count++] = findings;
}

// The symbols of each process keep files open.
static void allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static void check_program(Check *check) {
    if (check->options.frames || check->suppressions.count)
        check->options.given |= OPTION_BACKTRACES;
    Outcome outcome = check->outcome = outcome_of(&check->options);
    const Graph **graphs = allocated(calloc(outcome.process_count + 1, sizeof(void *)));
    for (size_t i = 0, count = 0; i < outcome.process_count; i++)
        if (outcome.processes[i].snapshot)
            graphs[count++] = snapshot_open(outcome.processes[i].snapshot);
    launch_finish();
    allow_many_files();
    for (size_t i = 0; graphs[i]; i++) check_graph(check, graphs[i]);
    free(graphs);
}

static int status_of(const Check *check) {
    int status = check->options.program ? outcome_status(&check->outcome) : EXIT_SUCCESS;
    for (size_t i = 0; i < check->count && !check->outcome.ending; i++)
        if (check->findings[i]->groups.count) return STATUS_LEAKS;
    return status;
}

static json_t *json_of_run(const Outcome *outcome) {
    if (!outcome->program) return json_null();
    json_t *missed = json_made("[]");
    for (size_t i = 0; i < outcome->process_count; i++) {
        const Process *process = &outcome->processes[i];
        if (process->excuse)
            json_array_append_new(missed, json_made("{so si ss}", "program",
                                                    json_of_bytes(process->program), "pid",
                                                    process->id, "reason", process->excuse));
    }
    int ending = outcome->ending;
    return json_made("{so so so so}", "program", json_of_bytes(outcome->program), "exit_status",
                     WIFEXITED(ending) ? json_made("i", WEXITSTATUS(ending)) : json_null(),
                     "signal", WIFSIGNALED(ending) ? json_made("i", WTERMSIG(ending)) : json_null(),
                     "not_inspected", missed);
}

static json_t *json_of_check(const Check *check) {
    static const char *const RESULTS[] = {[EXIT_SUCCESS] = "clean",
                                          [STATUS_LEAKS] = "leaks",
                                          [STATUS_PROGRAM_FAILED] = "failed",
                                          [STATUS_PROGRAM_CRASHED] = "crashed",
                                          [STATUS_NOT_INSPECTED] = "not inspected"};
    json_t *processes = json_made("[]"), *rules = json_made("[]");
    for (size_t i = 0; i < check->count; i++)
        json_array_append_new(processes, json_of_findings(check->findings[i]));
    for (size_t i = 0; i < check->suppressions.count; i++) {
        const Rule *rule = &check->suppressions.rules[i];
        json_array_append_new(
            rules, json_made("{ss so sI sI}", "rule", rule->text, "file", json_of_bytes(rule->file),
                             "line", (json_int_t)rule->line, "matches", (json_int_t)rule->matches));
    }
    return json_made("{si ss so so so}", "version", JSON_FORMAT_VERSION, "result",
                     RESULTS[status_of(check)], "run", json_of_run(&check->outcome), "processes",
                     processes, "suppressions", rules);
}

static void write_json(const Check *check) {
    const char *path = check->options.json_file;
    FILE *file = check->json_stream ? check->json_stream : output_open(path);
    json_dumpf(json_of_check(check), file, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    fputc('\n', file);
    if (!check->json_stream) return output_finish(file);
    if (fflush(file) != 0 || ferror(file)) fail("cannot write '%s': %s", path, strerror(errno));
}

// Of the first process that has cycles.
static void draw_cycles(const Check *check) {
    Trail trail = {0};
    const Graph *graph = NULL;
    for (size_t i = 0; i < check->count && !trail.count; i++) {
        Findings *findings = check->findings[i];
        graph = findings->graph;
        for (size_t j = 0; j < findings->groups.count && j < check->options.limit; j++)
            findings_trace(findings, findings->groups.records[j], &trail);
    }
    if (graph) export_picture(graph, trail.steps, trail.count, check->options.svg_file);
}

static void mention_unused_rules(const Check *check) {
    for (size_t i = 0; i < check->suppressions.count && check->text && check->count; i++) {
        const Rule *rule = &check->suppressions.rules[i];
        if (!rule->matches)
            say(check->text, "%s:%u: '%s' suppressed nothing.", rule->file, rule->line, rule->text);
    }
}

static void check_operands(const Options *options) {
    const char *first = options->operands.count ? options->operands.items[0] : NULL;
    if (options->program && first) fail("'%s' is before '--', where only options go", first);
    if (options->program) return;
    if (options->operands.count != 1)
        fail("'leaks' needs one snapshot, or '--' and a program; see 'autumn leaks --help'");
    if (options->given & (OPTION_STRINGS | OPTION_WAIT))
        fail("--strings and --wait are for running a program");
}

static int leaks_command(const char *const *items) {
    Check check = {.options = options_read("leaks", items,
                                           OPTION_FRAMES | OPTION_JSON_FILE | OPTION_LIMIT |
                                               OPTION_STRINGS | OPTION_SUPPRESSIONS | OPTION_SVG |
                                               OPTION_WAIT,
                                           DEFAULT_GROUPS)};
    const Options *options = &check.options;
    check_operands(options);
    check.text = options->program ? stderr : stdout;
    for (size_t i = 0; i < options->suppressions.count; i++)
        suppressions_read(&check.suppressions, options->suppressions.items[i]);
    if (options->svg_file) output_require(options->svg_file, false);
    if (options->json_file) prepare_json(&check);

    if (options->program) {
        check_program(&check);
    } else {
        check_graph(&check, snapshot_open(options->operands.items[0]));
    }
    mention_unused_rules(&check);
    if (options->program) outcome_explain(&check.outcome);
    if (options->json_file) write_json(&check);
    if (options->svg_file) draw_cycles(&check);
    int status = status_of(&check);
    free(check.findings);
    return status;
}

const Command LEAKS_COMMAND = {
    .name = "leaks",
    .usage = "[OPTIONS] (-- PROGRAM [ARGUMENTS] | SNAPSHOT)",
    .summary = "Reports the objects that nothing reaches, cycles first.",
    .details =
        "\n"
        "  --json FILE          Also writes JSON. With '-', the program's output goes to stderr.\n"
        "  --suppressions FILE  Accepts the leaks that its rules match. It may be repeated.\n"
        "  --svg FILE           Draws the cycles.\n"
        "  --limit N            Prints N groups: 50 by default, and all for 0.\n"
        "  --frames N           Shows, and groups by, N frames of an allocation: 4 by default.\n"
        "  --strings            Names the entries of dictionaries by their keys.\n"
        "  --wait SECONDS       For processes that the program leaves running: 5 by default.\n"
        "\n"
        "Exit status: 0 clean, 1 autumn's own failure, 2 leaks, 3 the program failed,\n"
        "4 it crashed, 5 a process could not be inspected.\n",
    .run = leaks_command,
};
