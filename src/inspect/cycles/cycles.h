// The cycle collector: it carries out what garbage.h plans. See docs/cycles.md.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The thread's roots start at the caller of `function`. It adds to `*breaks`, and returns NULL or
// what went wrong. A watchdog is for a collection that the program has not asked for.
const char *cycles_collect(const void *function, bool has_watchdog, size_t *breaks);
