// The options of `autumn leaks` and `autumn heap`, each of which takes some of them.
#ifndef AUTUMN_TOOLS_OPTIONS_H
#define AUTUMN_TOOLS_OPTIONS_H

#include "common/arguments.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    OPTION_BACKTRACES = 1 << 0,
    OPTION_FRAMES = 1 << 1,
    OPTION_JSON = 1 << 2,
    OPTION_JSON_FILE = 1 << 3,
    OPTION_LIMIT = 1 << 4,
    OPTION_PID = 1 << 5,
    OPTION_STRINGS = 1 << 6,
    OPTION_SUPPRESSIONS = 1 << 7,
    OPTION_SVG = 1 << 8,
    OPTION_WAIT = 1 << 9,
};

enum { DEFAULT_FRAMES = 4, MOST_FRAMES = 64, DEFAULT_WAIT_SECONDS = 5 };

typedef struct {
    unsigned given;
    uint32_t limit; // `--limit 0` is UINT32_MAX.
    uint32_t frames, pid, wait_seconds;
    const char *json_file, *svg_file;
    Arguments suppressions, operands;
    const char *const *program; // What follows "--", or NULL.
} Options;

// `command`, such as "heap roots", is for messages. Fails on an option that is not `allowed`.
Options options_read(const char *command, const char *const *items, unsigned allowed,
                     uint32_t default_limit);

#endif
