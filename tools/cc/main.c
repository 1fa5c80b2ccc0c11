// autumn-cc and autumn-c++: read the request, build clang's command from it, and become clang.
// Only code for the collector takes more than that.
#include "cc/flags.h"
#include "cc/pipeline.h"
#include "cc/request.h"
#include "cc/response_file.h"
#include "cc/smalltalk.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "usage: autumn-cc [OPTIONS] FILE...\n"
    "Compiles and links for the Autumn runtime. autumn-c++ does so as clang++ would.\n"
    "A .st file is Smalltalk. It implies -framework Foundation, and --gc unless -fobjc-arc.\n"
    "\n"
    "  -fobjc-arc             count references automatically; the default is manual counts\n"
    "  --gc                   use the garbage collector, in C and C++ too; give it both to\n"
    "                         compile and to link. It stands in for Boehm's gc.h and -lgc\n"
    "  --dual                 manual counts that also work under the collector. A library goes\n"
    "                         with its process; a program collects unless OBJC_DISABLE_GC=YES\n"
    "  --inline=WHERE         where optimised code has sends, counts and allocation in line: hot\n"
    "                         (the default), all, or none, which suits any version of the runtime\n"
    "  -framework Foundation  link the bundled core classes\n"
    "  --foundation=gnustep   use gnustep-base instead; give it both to compile and to link\n"
    "  --foundation=none      leave out the core's headers, for a build that supplies its own\n"
    "\n"
    "Other options go to clang: see '" AUTUMN_DEFAULT_CLANG " --help'.\n"
    "The environment variable AUTUMN_CLANG names another clang.\n";

static const char *choose_clang(void) {
    const char *chosen = getenv("AUTUMN_CLANG");
    if (!chosen || !*chosen) return AUTUMN_DEFAULT_CLANG;
    chosen = allocated(strdup(chosen));
    // Otherwise a value that leads back to this program would loop for ever.
    unsetenv("AUTUMN_CLANG");
    return chosen;
}

static _Noreturn void become(const Arguments *command) {
    const char *clang = command->items[0];
    arguments_execute(command);
    if (errno == E2BIG) {
        Arguments shorter = response_file_wrap(command);
        arguments_execute(&shorter);
    }
    fail("cannot run '%s': %s; set AUTUMN_CLANG to a clang that is installed", clang,
         strerror(errno));
}

// Clang's comes first, since build systems tell the compiler and its version from the first line.
static _Noreturn void print_versions(const Arguments *command) {
    child_hold_signals();
    int status = child_run(command, NULL, NULL);
    if (status == 0) dprintf(STDOUT_FILENO, "autumn-cc %s\n", AUTUMN_VERSION);
    child_imitate_end(status);
}

int main(int count, const char **items) {
    if (count < 1) return EXIT_FAILURE;
    Request request = request_read(items + 1);
    if (request.wants_help) {
        fputs(HELP, stdout);
        return EXIT_SUCCESS;
    }

    Arguments command = {0};
    ARGUMENTS_ADD(&command, choose_clang());
    if (text_ends_with(items[0], "++")) {
        ARGUMENTS_ADD(&command, "--driver-mode=g++");
        request.names_cxx_library = true;
    }
    flags_add_defaults(&command, &request);
    if (request.smalltalk_inputs.count > 0) smalltalk_translate(&command, &request, items + 1);
    flags_add_users(&command, &request);
    flags_add_overrides(&command, &request);
    flags_add_inliner(&command, &request);
    flags_add_header_folders(&command, &request);
    if (request.links_image) flags_add_libraries(&command, &request);
    if (request.wants_version) print_versions(&command);
    if (request.has_barriers && request.may_generate_code) pipeline_run(&command, &request);
    become(&command);
}
