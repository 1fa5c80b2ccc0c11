#include "autumn/heap/command.h"

#include "autumn/export/heapsnapshot.h"
#include "autumn/heap/actions.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <stdlib.h>

static int heap_export(const Options *options) {
    export_heapsnapshot(snapshot_open(options->operands.items[0]), options->operands.items[1]);
    return EXIT_SUCCESS;
}

typedef struct {
    const char *name, *operands;
    size_t operand_count;
    unsigned options;
    uint32_t limit;
    int (*run)(const Options *options);
} Action;

enum {
    TAKING = OPTION_BACKTRACES | OPTION_PID | OPTION_STRINGS | OPTION_WAIT,
    QUERY = OPTION_JSON | OPTION_LIMIT
};

static const Action ACTIONS[] = {
    {"snapshot", "a file to write", 1, TAKING, 0, heap_snapshot},
    {"listen", "only options before '--'", 0, OPTION_BACKTRACES, 0, heap_listen},
    {"classes", "a snapshot", 1, QUERY, 30, heap_classes},
    {"retained", "a snapshot", 1, QUERY, 30, heap_retained},
    {"largest", "a snapshot", 1, QUERY, 30, heap_largest},
    {"diff", "two snapshots", 2, QUERY, 30, heap_diff},
    {"instances", "a snapshot and a class", 2, QUERY, 30, heap_instances},
    {"references", "a snapshot and an address", 2, QUERY, 30, heap_references},
    {"roots", "a snapshot, and an address or a class", 2, QUERY | OPTION_SVG, 10, heap_roots},
    {"export", "a snapshot and a file to write", 2, 0, 0, heap_export},
    {0},
};

static int heap_command(const char *const *items) {
    if (!*items) fail("'heap' needs an action; see 'autumn heap --help'");
    const Action *action = ACTIONS;
    while (action->name && !text_equals(action->name, *items)) action++;
    if (!action->name) fail("'heap' has no action '%s'; see 'autumn heap --help'", *items);
    const char *name = text_format("heap %s", action->name);
    Options options = options_read(name, items + 1, action->options, action->limit);
    // For an action that runs nothing, "--" only ends the options.
    if (!(action->options & OPTION_BACKTRACES))
        arguments_append(&options.operands, options.program);
    if (options.operands.count != action->operand_count)
        fail("'%s' takes %s; see 'autumn heap --help'", name, action->operands);
    return action->run(&options);
}

const Command HEAP_COMMAND = {
    .name = "heap",
    .usage = "ACTION ...",
    .summary = "Takes snapshots of a program's heap, and answers from them.",
    .details =
        "\n"
        "  snapshot FILE -- PROGRAM ...   Runs the program, and takes a snapshot at its exit.\n"
        "  listen -- PROGRAM ...          Runs the program so that snapshots can be taken of it.\n"
        "  snapshot FILE --pid PID        Takes one of a program that listens.\n"
        "  classes SNAPSHOT               Live objects and bytes, by class.\n"
        "  retained SNAPSHOT              What the instances of each class keep alive.\n"
        "  largest SNAPSHOT               The objects that keep the most alive.\n"
        "  diff EARLIER LATER             How each class has grown.\n"
        "  instances SNAPSHOT CLASS       The addresses of a class's objects.\n"
        "  references SNAPSHOT ADDRESS    What points to an object.\n"
        "  roots SNAPSHOT ADDRESS|CLASS   The shortest path from each thing that keeps it alive.\n"
        "  export SNAPSHOT FILE           Writes a .heapsnapshot for Chromium's DevTools.\n"
        "\n"
        "  --backtraces    For a program: records where each object is allocated.\n"
        "  --strings       For snapshot: includes the contents of strings.\n"
        "  --wait SECONDS  For snapshot: for processes that the program leaves; 5 by default.\n"
        "  --json          For a query: prints JSON.\n"
        "  --limit N       For a query: gives N answers; 30 by default, 10 for roots, all for 0.\n"
        "  --svg FILE      For roots: draws the paths.\n",
    .run = heap_command,
};
