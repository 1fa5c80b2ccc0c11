#include "cc/boehm.h"

#include "cc/clang_syntax.h"
#include "common/text.h"

#include <unistd.h>

bool boehm_is_library(const char *item, const char *value) {
    return clang_names_library(item, value, "gc");
}

// Many projects have a gc.h, but only Boehm's has this beside it.
static bool holds_headers(const char *folder) {
    return access(text_format("%s/gc_config_macros.h", folder), F_OK) == 0;
}

bool boehm_is_header_folder(const char *item, const char *value) {
    const char *folder = clang_value_of("-I", item, value);
    return folder && (holds_headers(folder) || holds_headers(text_format("%s/gc", folder)));
}
