// Compiles for the collector: runs clang's jobs in its place, with the barrier stage between
// optimisation and code generation.
#ifndef AUTUMN_TOOLS_PIPELINE_H
#define AUTUMN_TOOLS_PIPELINE_H

#include "cc/request.h"

// Ends the process as clang would. Returns, having done nothing, if `command` generates no code.
void pipeline_run(const Arguments *command, const Request *request);

#endif
