// Smalltalk inputs. Clang is given each by its own name, and reads its translation in its place.
#ifndef AUTUMN_TOOLS_SMALLTALK_H
#define AUTUMN_TOOLS_SMALLTALK_H

#include "cc/request.h"

// `items` are the arguments that the request was read from. An error in a file ends the process.
void smalltalk_translate(Arguments *command, const Request *request, const char *const *items);

#endif
