#include "autumn/run.h"

#include "cc/request.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/scratch.h"
#include "common/text.h"
#include "common/tree.h"

#include <string.h>

// The program is named after its first file, since the name shows in its logs and in ps.
static const char *program_name(const char *source) {
    const char *name = basename(source);
    const char *suffix = strrchr(name, '.');
    if (!suffix || name[0] == '.') return "program";
    return text_format("%.*s", (int)(suffix - name), name);
}

static void check_request(const Request *request) {
    if (request->inputs.count == 0) fail("'run' needs a file to compile; see 'autumn --help'");
    if (request->output) fail("'run' keeps no output; use autumn-cc for -o");
    if (!request->links_image) fail("these arguments make no program to run; use autumn-cc");
}

static int run_command(const char *const *items) {
    Arguments flags = {0};
    ARGUMENTS_ADD(&flags, "-framework", "Foundation");
    for (; *items && !text_equals(*items, "--"); items++) ARGUMENTS_ADD(&flags, *items);
    Request request = request_read(flags.items);
    check_request(&request);

    child_hold_signals();
    const char *folder = scratch_create();
    const char *path = text_format("%s/%s", folder, program_name(request.inputs.items[0]));

    Arguments compiler = {0};
    ARGUMENTS_ADD(&compiler, tree_path("bin/autumn-cc"), "-o", path);
    arguments_append(&compiler, flags.items);
    int status = child_run(&compiler, folder, NULL);

    if (status == 0) {
        Arguments program = {0};
        ARGUMENTS_ADD(&program, path);
        if (*items) arguments_append(&program, items + 1);
        status = child_run(&program, NULL, NULL);
    }
    scratch_remove();
    child_imitate_end(status);
}

const Command RUN_COMMAND = {
    .name = "run",
    .usage = "[FLAGS] FILE... [-- ARGUMENTS]",
    .summary = "Compiles the files with autumn-cc and Foundation, and runs the program.",
    .details = "FLAGS are autumn-cc's, such as -fobjc-arc, --gc, -O2 or --foundation=gnustep.\n"
               "A .st file is Smalltalk. It implies --gc unless -fobjc-arc.\n",
    .run = run_command,
};
