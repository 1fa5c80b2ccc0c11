// Response files: an argument @FILE stands for the words in FILE, quoted as GNU tools quote them.
#ifndef AUTUMN_TOOLS_RESPONSE_FILE_H
#define AUTUMN_TOOLS_RESPONSE_FILE_H

#include "common/arguments.h"

// `items` ends with NULL. As in clang, @FILE stays as it is if FILE does not exist.
Arguments response_files_expand(const char *const *items);

// Returns an @FILE that stands for `items`. The file lives in memory and survives exec.
const char *response_file_create(const char *const *items);

#endif
