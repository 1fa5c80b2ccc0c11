// autumn symbols, which the runtime also runs on its own reports.
#ifndef AUTUMN_TOOLS_SYMBOLS_COMMAND_H
#define AUTUMN_TOOLS_SYMBOLS_COMMAND_H

#include "autumn/command.h"

extern const Command SYMBOLS_COMMAND;

#endif
