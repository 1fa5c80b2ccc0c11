// autumn: picks the command.
#include "autumn/run.h"
#include "common/fail.h"
#include "common/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char HELP[] =
    "usage: autumn run [FLAGS] FILE... [-- ARGUMENTS]\n"
    "       autumn --help | --version\n"
    "\n"
    "run  Compiles the files with autumn-cc and Foundation, and runs the program with ARGUMENTS.\n"
    "     FLAGS are autumn-cc's, such as -fobjc-arc, --gc, -O2 or --foundation=gnustep.\n";

static bool asks_for_help(const char *item) {
    return item && (text_equals(item, "--help") || text_equals(item, "-h"));
}

int main(int count, const char **items) {
    if (count < 2) {
        fputs(HELP, stderr);
        return EXIT_FAILURE;
    }
    const char *command = items[1];
    bool is_run = text_equals(command, "run");
    if (asks_for_help(is_run ? items[2] : command)) {
        fputs(HELP, stdout);
    } else if (text_equals(command, "--version")) {
        puts("autumn " AUTUMN_VERSION);
    } else if (is_run) {
        run_command(items + 2);
    } else {
        fail("unknown command '%s'; see 'autumn --help'", command);
    }
    return EXIT_SUCCESS;
}
