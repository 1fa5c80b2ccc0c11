// autumn migrate. The work is done by another program, so that this one does not load libclang.
#ifndef AUTUMN_TOOLS_MIGRATE_COMMAND_H
#define AUTUMN_TOOLS_MIGRATE_COMMAND_H

#include "autumn/command.h"

extern const Command MIGRATE_COMMAND;

#endif
