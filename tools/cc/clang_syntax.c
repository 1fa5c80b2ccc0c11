#include "cc/clang_syntax.h"

#include "common/text.h"

#include <string.h>

// clang-format off
static const char *const HEADER_SUFFIXES[] = {".h", ".H", ".hh", ".hpp", ".hxx", NULL};

static const char *const BINARY_SUFFIXES[] = {".o", ".a", ".so", NULL};

static const char *const CXX_SUFFIXES[] = {
    ".mm", ".M", ".mii", ".cc", ".CC", ".cp", ".cpp", ".CPP", ".cxx", ".CXX", ".c++", ".C++", ".C",
    ".ii", ".cppm", NULL};

static const char *const OPTIONS_WITH_VALUE[] = {
    "-o", "--output", "-x", "--language", "-target", "-arch", "-B", "--sysroot", "--config",
    "-resource-dir", "-working-directory", "--param", "-mllvm", "--serialize-diagnostics",
    "-serialize-diagnostics", "-dumpdir",
    // The preprocessor's.
    "-D", "-U", "-I", "-F", "-MF", "-MT", "-MQ", "-MJ", "-include", "--include", "-include-pch",
    "-imacros", "-isystem", "-isystem-after", "-cxx-isystem", "-iquote", "-idirafter", "-isysroot",
    "-iframework", "-iprefix", "-iwithprefix", "-iwithprefixbefore", "-iwithsysroot",
    "-ivfsoverlay",
    // The linker's.
    "-L", "-l", "-T", "-e", "-u", "-z", "-rpath", "-framework", "-weak_framework",
    // Those that hand their value to another program.
    "-Xclang", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-Xanalyzer", NULL};

static const char *const OPTIONS_WITHOUT_CODE[] = {
    "-E", "--preprocess", "-M", "--dependencies", "-MM", "--user-dependencies", "-fsyntax-only",
    "--analyze", "--precompile", "-emit-ast", "-rewrite-objc", NULL};

static const char *const OPTIONS_WITHOUT_IMAGE[] = {
    "-c", "--compile", "-S", "--assemble", "-r", "--emit-static-lib", NULL};
// clang-format on

InputKind clang_input_kind(const char *path, const char *language) {
    if (!text_equals(language, "none")) {
        if (strstr(language, "-header")) return INPUT_HEADER;
        return strstr(language, "c++") ? INPUT_CXX : INPUT_OTHER;
    }
    const char *suffix = strrchr(path, '.');
    if (!suffix) return INPUT_OTHER;
    if (text_is_one_of(suffix, HEADER_SUFFIXES)) return INPUT_HEADER;
    if (text_equals(suffix, ".st")) return INPUT_SMALLTALK;
    if (text_is_one_of(suffix, BINARY_SUFFIXES)) return INPUT_BINARY;
    return text_is_one_of(suffix, CXX_SUFFIXES) ? INPUT_CXX : INPUT_OTHER;
}

bool clang_option_takes_value(const char *option) {
    return text_is_one_of(option, OPTIONS_WITH_VALUE);
}

bool clang_option_prevents_image(const char *option) {
    return text_is_one_of(option, OPTIONS_WITHOUT_IMAGE) || clang_option_prevents_code(option);
}

bool clang_option_prevents_code(const char *option) {
    return text_is_one_of(option, OPTIONS_WITHOUT_CODE);
}

bool clang_option_is_linker_input(const char *option) {
    return text_after(option, "-l") || text_after(option, "-Wl,") ||
           text_equals(option, "-Xlinker");
}

const char *clang_value_of(const char *option, const char *item, const char *value) {
    return text_equals(item, option) ? value : text_after(item, option);
}

static bool is_file_of_library(const char *file, const char *library) {
    const char *name = text_after(file, "lib");
    const char *suffix = name ? text_after(name, library) : NULL;
    return suffix &&
           (text_equals(suffix, ".a") || text_equals(suffix, ".so") || text_after(suffix, ".so."));
}

bool clang_names_library(const char *item, const char *value, const char *library) {
    // CMake gives a library by its path.
    if (item[0] != '-') return is_file_of_library(basename(item), library);
    const char *handed_on = text_equals(item, "-Xlinker") ? value : text_after(item, "-Wl,");
    const char *name = handed_on ? text_after(handed_on, "-l") : clang_value_of("-l", item, value);
    if (!name) return false;
    return name[0] == ':' ? is_file_of_library(name + 1, library) : text_equals(name, library);
}
