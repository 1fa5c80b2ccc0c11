// Freeing the white blocks, once no thread shades. It needs no lock, and spans may be in use.
#pragma once

#include "os/base.h"

// By the thread that runs the cycle. Returns when all is swept.
void sweep_all(bool is_full);
// By any thread. False if there is nothing left to take.
bool sweep_some(void);
void sweep_reset_after_fork(void);
