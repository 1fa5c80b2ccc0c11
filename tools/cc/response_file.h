// Response files: an argument @FILE stands for the words in FILE, quoted as GNU tools quote them.
#ifndef AUTUMN_TOOLS_RESPONSE_FILE_H
#define AUTUMN_TOOLS_RESPONSE_FILE_H

#include "common/arguments.h"

// `items` ends with NULL. As in clang, @FILE stays as it is if FILE does not exist.
Arguments response_files_expand(const char *const *items);

// The command with one @FILE for all its arguments. The file lives in memory and survives exec.
Arguments response_file_wrap(const Arguments *command);

#endif
