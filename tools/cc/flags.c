#include "cc/flags.h"

#include "cc/boehm.h"
#include "cc/clang_syntax.h"
#include "common/fail.h"
#include "common/text.h"
#include "common/tree.h"
#include "os/processor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ADD_QUIETLY(command, ...)                                                                  \
    ARGUMENTS_ADD(command, "--start-no-unused-arguments", __VA_ARGS__, "--end-no-unused-arguments")

static const char GNUSTEP_LIBRARY[] = "lib/libgnustep-base.so";
static const char INLINER[] = "lib/autumn/autumn-inliner.so";
static const char BEFORE_LTO[] = "lib/autumn/autumn-before-lto.so";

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

// ThreadSanitizer needs the collector's heap in another place, which takes other libraries.
static const char *library_folder(const Request *request) {
    return request->has_barriers && request->uses_thread_sanitizer ? "lib/autumn/thread-sanitizer"
                                                                   : "lib";
}

// By its path, since a search could find GCC's libobjc. -Xlinker hides the path from an earlier -x
// and, unlike -Wl, keeps its commas.
static void add_library(Arguments *command, const char *relative) {
    ARGUMENTS_ADD(command, "-Xlinker", tree_path(relative));
}

static void add_runtime(Arguments *command, const Request *request) {
    if (request->omits_default_libraries) return;
    const char *shared = text_format("%s/libobjc.so", library_folder(request));
    add_library(command, request->links_statically ? "lib/libobjc.a" : shared);
}

void flags_add_users(Arguments *command, const Request *request) {
    const Arguments *users = &request->for_clang;
    for (size_t index = 0; index < users->count; index++) {
        const char *item = users->items[index];
        const char *value = clang_option_takes_value(item) ? users->items[++index] : NULL;
        // The first library with the functions of blocks supplies them, and that one knows no
        // objects.
        if (request->links_image && clang_names_library(item, value, "BlocksRuntime"))
            add_runtime(command, request);
        if (request->has_barriers)
            add_for_collector(command, item, value);
        else
            ARGUMENTS_ADD(command, item, value);
    }
}

void flags_add_overrides(Arguments *command, const Request *request) {
    if (!request->has_barriers || !request->may_generate_code) return;
    // The linker's optimiser would move barriers away from their stores.
    ADD_QUIETLY(command, "-fno-lto", "-fno-whole-program-vtables");
    // AddressSanitizer would keep variables in frames of its own, which are not scanned.
    ADD_QUIETLY(command, "-fsanitize-address-use-after-return=never");
    // The barrier stage refuses SVE's vectors, so the optimiser must not bring them in.
    if (CPU_IS_AARCH64)
        ADD_QUIETLY(command, "-Xclang", "-mllvm", "-Xclang", "-scalable-vectorization=off");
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

static void mark_functions(Arguments *command, const char *attribute) {
    ADD_QUIETLY(command, "-Xclang", "-default-function-attr", "-Xclang", attribute);
}

// NULL if clang needs none. Bitcode has yet to be optimised in full.
static const char *compilers_plugin(const Request *request) {
    if (request->uses_lto) return BEFORE_LTO;
    return request->emits_llvm || request->inlining == INLINE_NONE ? NULL : INLINER;
}

// The plug-in of bfd and gold cannot load another. Without its own lld, clang would take any.
static bool linker_can_inline(const Request *request) {
    return request->links_image && request->uses_lto && request->inlining != INLINE_NONE &&
           request->links_with_lld && access(AUTUMN_LLD, X_OK) == 0;
}

void flags_add_inliner(Arguments *command, const Request *request) {
    if (request->may_generate_code && request->inlining == INLINE_ALL)
        mark_functions(command, "autumn-inline-all");
    // The barrier stage does this for its code.
    if (request->has_barriers) return;
    if (request->may_generate_code && request->inlining == INLINE_NONE && request->uses_lto)
        mark_functions(command, "autumn-inline-none");
    if (!is_default_clang(command->items[0])) return;
    const char *plugin = request->may_generate_code ? compilers_plugin(request) : NULL;
    if (plugin) ADD_QUIETLY(command, text_format("-fpass-plugin=%s", tree_path(plugin)));
    if (linker_can_inline(request))
        ARGUMENTS_ADD(command, "-Xlinker",
                      text_format("--load-pass-plugin=%s", tree_path(INLINER)));
}

void flags_add_header_folders(Arguments *command, const Request *request) {
    // Makefiles give -framework only when they link, so the core's headers cannot depend on it.
    // They come first because gnustep-base puts its own Foundation folder in include.
    if (request->foundation == FOUNDATION_CORE)
        ADD_QUIETLY(command, "-I", tree_path("include/autumn/core"));
    if (request->has_barriers) add_boehm_headers(command);
    ADD_QUIETLY(command, "-I", tree_path("include"));
}

static void add_library_folder(Arguments *command, const Request *request) {
    const char *folder = tree_path(library_folder(request));
    ARGUMENTS_ADD(command, "-L", folder);
    // /usr/local/lib is not exempt: the loader sees it only after someone has run ldconfig.
    if (text_equals(folder, "/usr/lib")) return;
    if (strchr(folder, ':'))
        fail("the loader cannot search '%s' because of its colon; move Autumn elsewhere", folder);
    ARGUMENTS_ADD(command, "-Xlinker", "-rpath", "-Xlinker", folder);
}

// Object files do not show that they were Smalltalk, so the linker is left to decide.
static void offer_smalltalk(Arguments *command, const Request *request) {
    const char *library = text_format("%s/libautumn-smalltalk.so", library_folder(request));
    if (access(tree_path(library), F_OK) != 0) return;
    ARGUMENTS_ADD(command, "-Wl,--push-state,--as-needed");
    add_library(command, library);
    ARGUMENTS_ADD(command, "-Wl,--pop-state");
}

static void prepare_shared_link(Arguments *command, const Request *request) {
    add_library_folder(command, request);
    const char *core = text_format("%s/libautumn-core.so", library_folder(request));
    if (request->links_foundation && request->foundation == FOUNDATION_CORE)
        offer_smalltalk(command, request);
    if (request->links_foundation)
        add_library(command, request->foundation == FOUNDATION_GNUSTEP ? GNUSTEP_LIBRARY : core);
}

static bool links_cxx_library(const Request *request) {
    return (request->has_cxx_input || request->names_cxx_library) && !request->omits_cxx_library &&
           !request->omits_default_libraries;
}

// No rpath, at which glibc stops a static PIE.
static void prepare_static_link(Arguments *command, const Request *request) {
    ARGUMENTS_ADD(command, "-L", tree_path("lib"));
    if (request->smalltalk_inputs.count > 0) {
        add_library(command, SMALLTALK_LIBRARY ".a");
        ARGUMENTS_ADD(command, "-lgmp");
    }
    if (request->links_foundation) {
        // A program may use the core and name none of its symbols, as with a tagged string.
        ARGUMENTS_ADD(command, "-u", "NSLog");
        add_library(command, "lib/libautumn-core.a");
        ARGUMENTS_ADD(command, "-lffi", "-lutf8proc");
    }
    // The runtime's references to the C++ library are weak, and take nothing from an archive.
    if (links_cxx_library(request))
        ARGUMENTS_ADD(command, "-u", "__gxx_personality_v0", "-u", "__cxa_allocate_exception", "-u",
                      "__cxa_throw");
}

void flags_add_libraries(Arguments *command, const Request *request) {
    (request->links_statically ? prepare_static_link : prepare_shared_link)(command, request);
    if (request->omits_default_libraries) return;
    add_runtime(command, request);
    // Clang turns -lstdc++ into the library that -stdlib names.
    if (request->has_cxx_input && !request->omits_cxx_library) ARGUMENTS_ADD(command, "-lstdc++");
    // Foundation brings the maths library on Apple's systems and in GNUstep.
    if (request->has_cxx_input || request->links_foundation) ARGUMENTS_ADD(command, "-lm");
}
