// Reads the table that the compiler emits for each function with handlers or cleanups.
#pragma once

#include "os/base.h"

#include <unwind.h>

typedef struct {
    uintptr_t landing_pad; // Zero if the frame has nothing to do.
    bool has_cleanup;
    int handler;           // What the landing pad needs to choose the matching handler, or zero.
    const char *type_name; // Of that handler. NULL for one that takes everything.
} FrameAction;

// `matches` is asked about each handler's type name in turn, until it says yes.
FrameAction lsda_find_action(struct _Unwind_Context *context,
                             bool (*matches)(const char *type_name, const void *thrown),
                             const void *thrown);
