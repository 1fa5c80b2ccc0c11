// The roots that the collector keeps in its own records, for tools that say why a block is alive.
#pragma once

#include "os/base.h"

typedef enum {
    HELD_BY_COUNT,
    HELD_AS_DUE,
    HELD_AS_UNCOLLECTABLE,
    HELD_FOR_FINALIZER,
    HELD_BY_ASSOCIATION,
    HOLDER_COUNT
} Holder;

// A phrase such as "an external count".
const char *holder_name(Holder holder);

typedef void HeldVisitor(void *context, uintptr_t word, Holder holder);
void held_visit(HeldVisitor *visit, void *context);
