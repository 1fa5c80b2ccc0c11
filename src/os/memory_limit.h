// How much memory the process may use. SIZE_MAX stands for no limit.
#pragma once

#include "os/base.h"

// From the folder of a cgroup. False if it states none, not even "max".
bool memory_limit_in(const char *folder, size_t *limit);
// The lowest among its cgroups, their ancestors and its limits on address space.
size_t memory_limit_of_process(void);
