// Values that are made once for a text and kept for ever. Any thread may use a table at any time.
#pragma once

#include "core/core.h"

typedef struct {
    struct InternedEntry *buckets[512];
} Interned;

// `create` is given a lasting copy of the text, with a NUL after it, and returns an object that the
// caller owns. If `create` is NULL, that copy is the value.
const void *intern(Interned *table, const char *text, size_t length, id (*create)(const char *));
