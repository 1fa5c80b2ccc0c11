// The flags that turn stock clang into a compiler for Autumn, one function for each place on its
// command line. Clang does not warn about those that a step has no use for.
#ifndef AUTUMN_TOOLS_FLAGS_H
#define AUTUMN_TOOLS_FLAGS_H

#include "cc/request.h"

#define SMALLTALK_LIBRARY "lib/libautumn-smalltalk"

// Goes before the user's arguments, so that they can override it.
void flags_add_defaults(Arguments *command, const Request *request);

// The user's arguments, less those that would bring Boehm's collector into collected code.
void flags_add_users(Arguments *command, const Request *request);

// Goes after the user's arguments, so that they cannot override it.
void flags_add_overrides(Arguments *command, const Request *request);

// Has clang, or under LTO the linker, put the fast paths of the runtime in line.
void flags_add_inliner(Arguments *command, const Request *request);

// Goes after the user's arguments, so that their folders are searched first.
void flags_add_header_folders(Arguments *command, const Request *request);

// Goes after the inputs of a link.
void flags_add_libraries(Arguments *command, const Request *request);

#endif
