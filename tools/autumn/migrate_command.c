#include "autumn/migrate_command.h"

#include "common/arguments.h"
#include "common/fail.h"
#include "common/tree.h"

#include <errno.h>
#include <string.h>

static int run(const char *const *items) {
    Arguments command = {0};
    ARGUMENTS_ADD(&command, tree_path("lib/autumn/autumn-migrate"));
    arguments_append(&command, items);
    arguments_execute(&command);
    fail("cannot run '%s': %s", command.items[0], strerror(errno));
}

const Command MIGRATE_COMMAND = {
    "migrate", "[OPTIONS] FILE... [-- FLAGS]",
    "Converts manual or collected code to ARC, or checks code for the collector.",
    "It prints a diff for git apply. FLAGS are those with which autumn-cc compiles the files now.\n"
    "What it cannot decide is reported on standard error, and the exit status is then 1.\n"
    "\n"
    "  -p BUILD   take the flags from BUILD/compile_commands.json, and the files if none is named\n"
    "  --write    change all the files, or none if the result would not compile or, for ARC,\n"
    "             if anything is reported\n"
    "  --check    only report\n"
    "  --to MODE  arc (the default), or gc for one source that is both counted and collected\n",
    run};
