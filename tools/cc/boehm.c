#include "cc/boehm.h"

#include "common/text.h"

#include <string.h>
#include <unistd.h>

static const char *value_of(const char *option, const char *item, const char *value) {
    return text_equals(item, option) ? value : text_after(item, option);
}

static bool is_library_file(const char *name) {
    return text_equals(name, "libgc.a") || text_equals(name, "libgc.so") ||
           text_after(name, "libgc.so.");
}

bool boehm_is_library(const char *item, const char *value) {
    // CMake gives a library by its path.
    if (item[0] != '-') return is_library_file(basename(item));
    if (text_equals(item, "-Xlinker")) return text_equals(value, "-lgc");
    const char *name = value_of("-l", item, value);
    if (!name) return text_equals(item, "-Wl,-lgc");
    return name[0] == ':' ? is_library_file(name + 1) : text_equals(name, "gc");
}

// Many projects have a gc.h, but only Boehm's has this beside it.
static bool holds_headers(const char *folder) {
    return access(text_format("%s/gc_config_macros.h", folder), F_OK) == 0;
}

bool boehm_is_header_folder(const char *item, const char *value) {
    const char *folder = value_of("-I", item, value);
    return folder && (holds_headers(folder) || holds_headers(text_format("%s/gc", folder)));
}
