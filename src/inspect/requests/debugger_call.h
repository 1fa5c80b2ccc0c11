// How tools/gdb asks for a snapshot. Nothing is passed in memory that the snapshot would scan, and
// nothing comes from malloc, in which a thread may have stopped.
#pragma once

#include "inspect/freeze/freeze.h"

#include <limits.h>
#include <objc/objc-visibility.h>

typedef struct {
    char threads[PATH_MAX]; // The path of a file of StoppedThreads.
    char snapshot[PATH_MAX];
    const char *cause; // The answer: NULL, or why there is no snapshot.
} DebuggerRequest;
INTERNAL DebuggerRequest debugger_request;

void debugger_serve(void);

// For any debugger, with all threads stopped and listed. Returns NULL, or why there is no snapshot.
OBJC_PUBLIC const char *autumn_snapshot_for_debugger(const char *path, const StoppedThread *threads,
                                                     size_t count);
