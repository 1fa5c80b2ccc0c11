#include "migrate/unit.h"

#include "cc/clang_syntax.h"
#include "cc/flags.h"
#include "common/text.h"
#include "migrate/text/tokens.h"

#include <clang-c/CXCompilationDatabase.h>
#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

char *string_of(CXString string) {
    const char *text = clang_getCString(string);
    char *copy = allocated(strdup(text ? text : ""));
    clang_disposeString(string);
    return copy;
}

static bool is_objective_c(const char *path) {
    return text_ends_with(path, ".m") || text_ends_with(path, ".mm") || text_ends_with(path, ".M");
}

// Inputs, and what would have clang write a file.
static bool is_beside_the_point(const char *item) {
    return item[0] != '-' || text_after(item, "-M") || text_after(item, "-Wp,-M") ||
           text_after(item, "-save-temps") ||
           text_is_one_of(item, WORDS("-o", "-c", "-S", "-E", "--", "-fobjc-arc", "-fno-objc-arc"));
}

// Warnings say nothing here, and must not become errors. -Wno- can make an error a warning.
static bool is_about_warnings(const char *item) {
    return text_equals(item, "-w") || text_after(item, "-pedantic") ||
           (text_after(item, "-W") && !text_after(item, "-Wno-") && !text_after(item, "-Wp,"));
}

static Arguments command_for(Request request, const char *mode, const char *folder,
                             const char *path) {
    Arguments all = {0}, command = {0};
    flags_add_users(&all, &request);
    ARGUMENTS_ADD(&command, AUTUMN_DEFAULT_CLANG);
    flags_add_defaults(&command, &request);
    for (size_t index = 0; index < all.count; index++) {
        const char *item = all.items[index];
        const char *value = clang_option_takes_value(item) ? all.items[++index] : NULL;
        if (!is_beside_the_point(item) && !is_about_warnings(item))
            ARGUMENTS_ADD(&command, item, value);
    }
    flags_add_header_folders(&command, &request);
    // The driver's option of that name would move the whole process.
    if (folder) ARGUMENTS_ADD(&command, "-Xclang", "-working-directory", "-Xclang", folder);
    ARGUMENTS_ADD(&command, mode, path);
    return command;
}

static char *resolve(const char *path) {
    char *resolved = realpath(path, NULL);
    if (!resolved) fail("cannot read '%s': %s", path, strerror(errno));
    return resolved;
}

static void enter(const char *folder) {
    if (chdir(folder) != 0) fail("cannot enter '%s': %s", folder, strerror(errno));
}

// A response file is relative to the folder.
static Request read_flags(const char *const *flags, const char *folder) {
    char *here = resolve(".");
    if (folder) enter(folder);
    Request request = request_read(flags);
    enter(here);
    return request;
}

void units_add(Units *units, const char *path, const char *const *flags, const char *folder,
               bool to_collector) {
    char *resolved = resolve(path);
    if (!is_objective_c(path))
        fail("'%s' is not a .m or .mm file; a header is converted with the files that use it",
             path);
    source_add_project_folder(dirname(resolve(path)));
    Unit unit = {.source = source_open(resolved)};
    if (unit.source->is_main) return;
    unit.source->is_main = true;
    Request request = read_flags(flags, folder);
    for (size_t index = 0; index < request.for_clang.count; index++) {
        if (text_equals(request.for_clang.items[index], "-fobjc-arc")) unit.claims_arc = true;
        if (text_equals(request.for_clang.items[index], "-fno-objc-arc")) unit.claims_arc = false;
    }
    bool is_collected = request.has_barriers && !request.is_dual;
    unit.direction = to_collector ? TO_COLLECTOR : is_collected ? COLLECTED_TO_ARC : MANUAL_TO_ARC;
    const char *mode = to_collector && unit.claims_arc ? "-fobjc-arc" : "-fno-objc-arc";
    unit.before = command_for(request, mode, folder, resolved);
    ARGUMENTS_ADD(&unit.before, AMBIGUOUS_METHOD_WARNING);
    request.has_barriers = to_collector;
    unit.after =
        command_for(request, to_collector ? "-fno-objc-arc" : "-fobjc-arc", folder, resolved);
    ARGUMENTS_ADD(&unit.after, "-w");
    APPEND(*units, unit);
}

void units_add_database(Units *units, const char *build, const Arguments *files,
                        const Arguments *more_flags, bool to_collector) {
    resolve(text_format("%s/compile_commands.json", build));
    CXCompilationDatabase_Error error;
    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(build, &error);
    if (error) fail("'%s/compile_commands.json' is not a compilation database", build);
    Table wanted = {0};
    for (size_t index = 0; index < files->count; index++)
        table_get(&wanted, resolve(files->items[index]), sizeof(char *));
    CXCompileCommands commands = clang_CompilationDatabase_getAllCompileCommands(database);
    for (unsigned index = 0; index < clang_CompileCommands_getSize(commands); index++) {
        CXCompileCommand command = clang_CompileCommands_getCommand(commands, index);
        const char *folder = string_of(clang_CompileCommand_getDirectory(command));
        const char *path = string_of(clang_CompileCommand_getFilename(command));
        if (*path != '/') path = text_format("%s/%s", folder, path);
        const char *resolved = realpath(path, NULL);
        if (files->count ? !resolved || !table_find(&wanted, resolved) : !is_objective_c(path))
            continue;
        Arguments flags = {0};
        for (unsigned item = 1; item < clang_CompileCommand_getNumArgs(command); item++) {
            const char *flag = string_of(clang_CompileCommand_getArg(command, item));
            if (!text_equals(flag, "--")) ARGUMENTS_ADD(&flags, flag);
        }
        arguments_append(&flags, more_flags->items);
        ARGUMENTS_ADD(&flags, "-c");
        units_add(units, path, flags.items, folder, to_collector);
    }
    for (size_t index = 0; index < files->count; index++)
        if (!table_find(&sources, resolve(files->items[index])))
            fail("'%s' is not in '%s/compile_commands.json'", files->items[index], build);
    if (!units->count) fail("'%s/compile_commands.json' lists no Objective-C", build);
}
