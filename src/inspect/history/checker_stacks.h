// AddressSanitizer records the stacks of malloc and free by following frame pointers, which on
// x86-64 neither the runtime nor an optimised program keeps. So it is shown a chain of made-up
// frame records, with the return addresses of a real backtrace.
#pragma once

#include <stdbool.h>

// Returns whether backtraces are needed for this.
bool checker_stacks_start(void);
