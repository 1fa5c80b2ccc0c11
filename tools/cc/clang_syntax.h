// The little that the driver has to know about clang's command line.
#ifndef AUTUMN_TOOLS_CLANG_SYNTAX_H
#define AUTUMN_TOOLS_CLANG_SYNTAX_H

#include <stdbool.h>

typedef enum {
    INPUT_HEADER, // is precompiled, and gives the linker nothing
    INPUT_CXX,    // C++ or Objective-C++ source
    INPUT_BINARY, // an object file or a library
    INPUT_SMALLTALK,
    INPUT_OTHER,
} InputKind;

// `language` is the value of the last -x, or "none" to go by the file's name.
InputKind clang_input_kind(const char *path, const char *language);

// Whether the next argument is this option's value, and so neither an option nor an input.
bool clang_option_takes_value(const char *option);

// Whether the option rules out an executable or a shared library as the result.
bool clang_option_prevents_image(const char *option);

// Whether the option stops clang before it generates code.
bool clang_option_prevents_code(const char *option);

// Whether clang links when it is given this option and no file.
bool clang_option_is_linker_input(const char *option);

// The value of `option`, whether joined to the item or the argument after it. NULL for another
// item.
const char *clang_value_of(const char *option, const char *item, const char *value);

// Whether the item links libLIBRARY, by name or by path. `value` is the item's, or NULL.
bool clang_names_library(const char *item, const char *value, const char *library);

#endif
