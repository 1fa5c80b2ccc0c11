// Learning from C and Objective-C which classes, functions and constants there are.
#ifndef AUTUMN_SMALLTALK_DECLARATIONS_H
#define AUTUMN_SMALLTALK_DECLARATIONS_H

#include "cc/request.h"
#include "smalltalk/program.h"

// Reads Foundation, the common headers of C, the files' imports, and the request's other sources.
void read_declarations(Program *program, const Request *request);

#endif
