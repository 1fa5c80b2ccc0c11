// The cycle collector: it carries out what garbage.h plans. See docs/cycles.md.
#pragma once

#include <stddef.h>

// The thread's roots start at the caller of `function`. It adds to `*breaks`, and returns NULL or
// what went wrong.
const char *cycles_collect(const void *function, size_t *breaks);
