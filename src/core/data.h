#pragma once

#include "core/core.h"

typedef struct {
    uint8_t *bytes;
    size_t length;
    size_t capacity; // Not zero if the bytes are a buffer of the object's own.
} Data;

// Immutable, for a caller that fills in the bytes at once. `padding` zeroes follow them.
NSData *data_create_blank(size_t length, size_t padding);
