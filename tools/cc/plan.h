// What clang would do for a command line, as `clang -###` tells it.
#ifndef AUTUMN_TOOLS_PLAN_H
#define AUTUMN_TOOLS_PLAN_H

#include "common/arguments.h"

#include <stdbool.h>

typedef struct {
    Arguments *jobs; // in the order in which they must run
    size_t job_count;
    const char *messages; // the driver's own diagnostics
} Plan;

// With `keeps_banner`, the lines about clang's version count among the messages.
Plan plan_read(const char *path, bool keeps_banner);

// Prints to standard error, in the form that `clang -###` uses.
void plan_print_job(const Arguments *job);

#endif
