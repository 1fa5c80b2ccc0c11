// autumn-cc and autumn-c++: read the request, build clang's command from it, and become clang.
#include "cc/flags.h"
#include "cc/request.h"
#include "cc/response_file.h"
#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "usage: autumn-cc [OPTIONS] FILE...\n"
    "Compiles and links for the Autumn runtime. autumn-c++ does so as clang++ would.\n"
    "\n"
    "  -fobjc-arc             count references automatically; the default is manual counts\n"
    "  -framework Foundation  link the bundled core classes\n"
    "  --foundation=gnustep   use gnustep-base instead; give it both to compile and to link\n"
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
        Arguments shorter = {0};
        ARGUMENTS_ADD(&shorter, clang, response_file_create(command->items + 1));
        arguments_execute(&shorter);
    }
    fail("cannot run '%s': %s; set AUTUMN_CLANG to a clang that is installed", clang,
         strerror(errno));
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
    if (text_ends_with(items[0], "++")) ARGUMENTS_ADD(&command, "--driver-mode=g++");
    flags_add_defaults(&command, &request);
    arguments_append(&command, request.for_clang.items);
    flags_add_header_folders(&command, &request);
    if (request.links_image) flags_add_libraries(&command, &request);
    become(&command);
}
