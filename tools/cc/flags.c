#include "cc/flags.h"

#include "common/fail.h"
#include "common/text.h"
#include "common/tree.h"

#include <string.h>
#include <unistd.h>

#define ADD_QUIETLY(command, ...)                                                                  \
    ARGUMENTS_ADD(command, "--start-no-unused-arguments", __VA_ARGS__, "--end-no-unused-arguments")

static const char GNUSTEP_LIBRARY[] = "lib/libgnustep-base.so";

static void add_gnustep_defaults(Arguments *command) {
    if (access(tree_path(GNUSTEP_LIBRARY), F_OK) != 0)
        fail("gnustep-base is not installed in '%s'; run 'make foundation PREFIX=FOLDER' in "
             "Autumn's sources, then use FOLDER/bin/autumn-cc",
             tree_prefix());
    // What gnustep-config gives, less its choice of warnings, optimisation and dependency files.
    ADD_QUIETLY(command, "-DGNUSTEP", "-DGNUSTEP_BASE_LIBRARY=1", "-DGNUSTEP_RUNTIME=1",
                "-D_NONFRAGILE_ABI=1", "-D_NATIVE_OBJC_EXCEPTIONS", "-DGSWARN", "-DGSDIAGNOSE",
                "-fconstant-string-class=NSConstantString", "-fno-strict-aliasing", "-fPIC",
                "-pthread", "-rdynamic");
}

void flags_add_defaults(Arguments *command, const Request *request) {
    ADD_QUIETLY(command, "-fobjc-runtime=gnustep-2.2", "-fblocks", "-fexceptions",
                "-fobjc-exceptions", "-fobjc-weak");
    if (request->foundation == FOUNDATION_GNUSTEP) add_gnustep_defaults(command);
}

void flags_add_header_folders(Arguments *command, const Request *request) {
    // Makefiles give -framework only when they link, so the core's headers cannot depend on it.
    // They come first because gnustep-base puts its own Foundation folder in include.
    if (request->foundation == FOUNDATION_CORE)
        ADD_QUIETLY(command, "-I", tree_path("include/autumn/core"));
    ADD_QUIETLY(command, "-I", tree_path("include"));
}

// By its path, since a search could find GCC's libobjc. -Xlinker hides the path from an earlier -x
// and, unlike -Wl, keeps its commas.
static void add_library(Arguments *command, const char *relative) {
    ARGUMENTS_ADD(command, "-Xlinker", tree_path(relative));
}

static void add_library_folder(Arguments *command) {
    const char *folder = tree_path("lib");
    ARGUMENTS_ADD(command, "-L", folder);
    // /usr/local/lib is not exempt: the loader sees it only after someone has run ldconfig.
    if (text_equals(tree_prefix(), "/usr")) return;
    if (strchr(folder, ':'))
        fail("the loader cannot search '%s' because of its colon; move Autumn elsewhere", folder);
    ARGUMENTS_ADD(command, "-Xlinker", "-rpath", "-Xlinker", folder);
}

void flags_add_libraries(Arguments *command, const Request *request) {
    add_library_folder(command);
    if (request->links_foundation) {
        bool is_core = request->foundation == FOUNDATION_CORE;
        add_library(command, is_core ? "lib/libautumn-core.so" : GNUSTEP_LIBRARY);
    }
    if (request->omits_default_libraries) return;
    add_library(command, "lib/libobjc.so");
    // Clang turns -lstdc++ into the library that -stdlib names.
    if (request->has_cxx_input && !request->omits_cxx_library) ARGUMENTS_ADD(command, "-lstdc++");
    // Foundation brings the maths library on Apple's systems and in GNUstep.
    if (request->has_cxx_input || request->links_foundation) ARGUMENTS_ADD(command, "-lm");
}
