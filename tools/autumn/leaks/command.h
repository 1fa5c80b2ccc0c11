// autumn leaks [OPTIONS] -- PROGRAM [ARGUMENTS], and autumn leaks [OPTIONS] SNAPSHOT
#ifndef AUTUMN_TOOLS_LEAKS_COMMAND_H
#define AUTUMN_TOOLS_LEAKS_COMMAND_H

#include "autumn/command.h"

extern const Command LEAKS_COMMAND;

#endif
