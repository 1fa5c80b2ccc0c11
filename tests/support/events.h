// A record of what happened, in order, for tests of ordering. For one thread at a time.
#pragma once

#include "check.h"

static char events[1024];

static inline void note(const char *event) {
    CHECK(strlen(events) + strlen(event) + 2 <= sizeof events);
    if (*events) strcat(events, " ");
    strcat(events, event);
}

// Compares the events since the last call, and forgets them.
static inline bool events_were(const char *expected) {
    bool are_equal = strcmp(events, expected) == 0;
    if (!are_equal) fprintf(stderr, "the events were: %s\n", events);
    *events = '\0';
    return are_equal;
}
