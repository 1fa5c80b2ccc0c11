// autumn trace [-o FILE] -- PROGRAM [ARGUMENTS]
#ifndef AUTUMN_TOOLS_TRACE_COMMAND_H
#define AUTUMN_TOOLS_TRACE_COMMAND_H

#include "autumn/command.h"

extern const Command TRACE_COMMAND;

#endif
