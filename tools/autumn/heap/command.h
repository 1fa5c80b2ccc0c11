// autumn heap: takes snapshots, and answers from them.
#ifndef AUTUMN_TOOLS_HEAP_COMMAND_H
#define AUTUMN_TOOLS_HEAP_COMMAND_H

#include "autumn/command.h"

extern const Command HEAP_COMMAND;

#endif
