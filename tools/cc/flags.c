#include "cc/flags.h"

#include "cc/boehm.h"
#include "cc/clang_syntax.h"
#include "common/fail.h"
#include "common/text.h"
#include "common/tree.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ADD_QUIETLY(command, ...)                                                                  \
    ARGUMENTS_ADD(command, "--start-no-unused-arguments", __VA_ARGS__, "--end-no-unused-arguments")

static const char GNUSTEP_LIBRARY[] = "lib/libgnustep-base.so";
static const char INLINER[] = "lib/autumn/autumn-inliner.so";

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

// Clang cannot tell for itself when it is asked for its jobs, since it then writes to a file.
static const char *automatic_colour(void) {
    const char *terminal = getenv("TERM");
    const char *objection = getenv("NO_COLOR");
    bool has_colour =
        isatty(STDERR_FILENO) && terminal && *terminal && !text_equals(terminal, "dumb");
    return has_colour && !(objection && *objection) ? "-fcolor-diagnostics"
                                                    : "-fno-color-diagnostics";
}

static void add_boehm_headers(Arguments *command) {
    ADD_QUIETLY(command, "-I", tree_path("include/autumn/boehm"));
}

void flags_add_defaults(Arguments *command, const Request *request) {
    ADD_QUIETLY(command, "-fobjc-runtime=gnustep-2.2", "-fblocks", "-fexceptions",
                "-fobjc-exceptions", "-fobjc-weak");
    if (request->foundation == FOUNDATION_GNUSTEP) add_gnustep_defaults(command);
    if (request->has_barriers)
        ADD_QUIETLY(command, "-D__OBJC_GC__=1", "-imacros",
                    tree_path("include/autumn/qualifiers.h"), automatic_colour());
}

static void add_for_collector(Arguments *command, const char *item, const char *value) {
    if (boehm_is_library(item, value)) return;
    // Ours go no earlier than they must, since a project may have a gc.h of its own.
    if (boehm_is_header_folder(item, value)) add_boehm_headers(command);
    if (text_equals(item, "-fdiagnostics-color=auto")) item = automatic_colour();
    ARGUMENTS_ADD(command, item, value);
}

void flags_add_users(Arguments *command, const Request *request) {
    const Arguments *users = &request->for_clang;
    if (!request->has_barriers) {
        arguments_append(command, users->items);
        return;
    }
    for (size_t index = 0; index < users->count; index++) {
        const char *item = users->items[index];
        add_for_collector(command, item,
                          clang_option_takes_value(item) ? users->items[++index] : NULL);
    }
}

void flags_add_overrides(Arguments *command, const Request *request) {
    if (!request->has_barriers) return;
    // The linker's optimiser would move barriers away from their stores.
    ADD_QUIETLY(command, "-fno-lto", "-fno-whole-program-vtables");
    // AddressSanitizer would keep variables in frames of its own, which are not scanned.
    ADD_QUIETLY(command, "-fsanitize-address-use-after-return=never");
}

static const char *find_program(const char *name) {
    const char *path = getenv("PATH");
    char *rest = path && !strchr(name, '/') ? allocated(strdup(path)) : NULL;
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        const char *candidate = text_format("%s/%s", *folder ? folder : ".", name);
        if (access(candidate, X_OK) == 0) return candidate;
    }
    return name;
}

// The plug-in works only inside the clang that it was built for.
static bool is_default_clang(const char *clang) {
    struct stat chosen, usual;
    return stat(find_program(clang), &chosen) == 0 && stat(AUTUMN_DEFAULT_CLANG, &usual) == 0 &&
           chosen.st_dev == usual.st_dev && chosen.st_ino == usual.st_ino;
}

void flags_add_inliner(Arguments *command, const Request *request) {
    if (!request->may_generate_code || request->inlining == INLINE_NONE) return;
    if (request->inlining == INLINE_ALL)
        ADD_QUIETLY(command, "-Xclang", "-default-function-attr", "-Xclang", "autumn-inline-all");
    // The barrier stage does this for its code, and bitcode has yet to be optimised in full.
    if (!request->has_barriers && !request->keeps_bitcode && is_default_clang(command->items[0]))
        ADD_QUIETLY(command, text_format("-fpass-plugin=%s", tree_path(INLINER)));
}

void flags_add_header_folders(Arguments *command, const Request *request) {
    // Makefiles give -framework only when they link, so the core's headers cannot depend on it.
    // They come first because gnustep-base puts its own Foundation folder in include.
    if (request->foundation == FOUNDATION_CORE)
        ADD_QUIETLY(command, "-I", tree_path("include/autumn/core"));
    if (request->has_barriers) add_boehm_headers(command);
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

static const char *foundation_library(const Request *request) {
    return request->foundation == FOUNDATION_GNUSTEP ? GNUSTEP_LIBRARY : "lib/libautumn-core.so";
}

void flags_add_libraries(Arguments *command, const Request *request) {
    add_library_folder(command);
    if (request->links_foundation) add_library(command, foundation_library(request));
    if (request->omits_default_libraries) return;
    add_library(command, "lib/libobjc.so");
    // Clang turns -lstdc++ into the library that -stdlib names.
    if (request->has_cxx_input && !request->omits_cxx_library) ARGUMENTS_ADD(command, "-lstdc++");
    // Foundation brings the maths library on Apple's systems and in GNUstep.
    if (request->has_cxx_input || request->links_foundation) ARGUMENTS_ADD(command, "-lm");
}
