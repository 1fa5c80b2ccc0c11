// Keeping signal handlers off a thread for a while.
#pragma once

#include "os/base.h"

#include <signal.h>

void signals_block_all(sigset_t *before);
void signals_restore(const sigset_t *before);
#define BLOCK_SIGNALS_FOR_SCOPE                                                                    \
    AT_SCOPE_END(signals_restore) sigset_t signals_before;                                         \
    signals_block_all(&signals_before)
