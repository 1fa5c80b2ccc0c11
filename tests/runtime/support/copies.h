// Checks on the memory that the runtime's "copy" functions return.
#pragma once

#include "check.h"

// Frees the copy.
static inline bool copy_is(char *copy, const char *expected) {
    bool are_equal = copy && strcmp(copy, expected) == 0;
    if (!are_equal) fprintf(stderr, "the copy was: %s\n", copy ? copy : "null");
    free(copy);
    return are_equal;
}

// How often `name_of` gives `name` for the entries of a list that ends with a null one.
#define TIMES_LISTED(list, name_of, name)                                                          \
    ({                                                                                             \
        int times = 0;                                                                             \
        for (size_t at = 0; (list)[at]; at++) times += strcmp(name_of((list)[at]), name) == 0;     \
        times;                                                                                     \
    })
