// autumn: picks the command.
#include "autumn/heap/command.h"
#include "autumn/leaks/command.h"
#include "autumn/migrate_command.h"
#include "autumn/run.h"
#include "autumn/symbols_command.h"
#include "autumn/trace/command.h"
#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &RUN_COMMAND,     &LEAKS_COMMAND,   &HEAP_COMMAND, &TRACE_COMMAND,
    &SYMBOLS_COMMAND, &MIGRATE_COMMAND, NULL,
};

static void print_help(FILE *stream) {
    for (const Command *const *each = COMMANDS; *each; each++)
        fprintf(stream, "%-6s autumn %s %s\n", each == COMMANDS ? "usage:" : "", (*each)->name,
                (*each)->usage);
    fputs("       autumn [COMMAND] --help\n       autumn --version\n\n"
          "Runs programs on the Autumn runtime, and inspects their memory.\n\n",
          stream);
    for (const Command *const *each = COMMANDS; *each; each++)
        fprintf(stream, "  %-7s  %s\n", (*each)->name, (*each)->summary);
}

static bool asks_for_help(const char *item) {
    return item && (text_equals(item, "--help") || text_equals(item, "-h"));
}

static bool asks_for_version(const char *item) { return item && text_equals(item, "--version"); }

static int print_version(void) {
    puts("autumn " AUTUMN_VERSION);
    return EXIT_SUCCESS;
}

static const Command *find_command(const char *name) {
    for (const Command *const *each = COMMANDS; *each; each++)
        if (text_equals((*each)->name, name)) return *each;
    fail("unknown command '%s'; see 'autumn --help'", name);
}

static int start(const Command *command, const char *const *items) {
    if (asks_for_version(*items)) return print_version();
    if (!asks_for_help(*items)) return command->run(items);
    printf("usage: autumn %s %s\n\n%s\n%s", command->name, command->usage, command->summary,
           command->details);
    return EXIT_SUCCESS;
}

int main(int count, const char **items) {
    if (count < 2) {
        print_help(stderr);
        return EXIT_FAILURE;
    }
    int status = EXIT_SUCCESS;
    if (asks_for_help(items[1])) {
        print_help(stdout);
    } else if (asks_for_version(items[1])) {
        status = print_version();
    } else {
        status = start(find_command(items[1]), items + 2);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write the output: %s", strerror(errno));
    return status;
}
