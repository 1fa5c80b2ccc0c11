// Runs a program to its end, and gathers what each of its processes had at exit.
#ifndef AUTUMN_TOOLS_OUTCOME_H
#define AUTUMN_TOOLS_OUTCOME_H

#include "autumn/options.h"

#include <sys/types.h>

typedef struct {
    pid_t id;
    const char *program;
    const char *snapshot; // Its path, which lasts until launch_finish. NULL if there is none.
    const char *excuse;   // Why there is none.
} Process;

typedef struct {
    const char *program;
    pid_t id;
    int ending; // A wait status.
    // Those that ran on Autumn, by their ids.
    Process *processes;
    size_t process_count;
} Outcome;

// The settings that --backtraces and --strings stand for.
Arguments settings_of(const Options *options);

Outcome outcome_of(const Options *options);

// Zero, or the status of launch.h for the worst thing that happened.
int outcome_status(const Outcome *outcome);

// Says each such thing on standard error.
void outcome_explain(const Outcome *outcome);

#endif
