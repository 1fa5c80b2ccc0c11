// autumn run [FLAGS] FILE... [-- ARGUMENTS]
#ifndef AUTUMN_TOOLS_RUN_H
#define AUTUMN_TOOLS_RUN_H

#include "autumn/command.h"

extern const Command RUN_COMMAND;

#endif
