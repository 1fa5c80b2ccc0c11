// Recognises the arguments with which a build asks for Boehm's collector.
#ifndef AUTUMN_TOOLS_BOEHM_H
#define AUTUMN_TOOLS_BOEHM_H

#include <stdbool.h>

// `item` is an input or an option. `value` is the option's next argument, or NULL if it takes none.
bool boehm_is_library(const char *item, const char *value);
bool boehm_is_header_folder(const char *item, const char *value);

#endif
