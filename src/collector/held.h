// The roots that the collector keeps in its own records, for tools that say why a block is alive.
#pragma once

#include "os/base.h"

// `holder` is a phrase that lasts, and is the same pointer for each root of a kind.
typedef void HeldVisitor(void *context, uintptr_t word, const char *holder);
INTERNAL const char HELD_BY_COUNT[];

void held_visit(HeldVisitor *visit, void *context);
