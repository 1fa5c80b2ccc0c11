// Switches in the environment, which a setuid program ignores. A bad value stops the program.
#pragma once

#include "os/base.h"

bool switch_flag(const char *name, bool otherwise);
// It may end in K, M or G.
size_t switch_number(const char *name, size_t otherwise);
