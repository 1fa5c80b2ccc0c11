// How the unwinder's tables spell numbers. The pointer encodings are those of the Linux Standard
// Base, under "DWARF Exception Header Encoding".
#pragma once

#include "os/base.h"

enum {
    FORMAT_MASK = 0x07,
    POINTER = 0,
    VARIABLE_LENGTH = 1,
    IS_SIGNED = 0x08,
    BASE_MASK = 0x70,
    ABSOLUTE = 0,
    FROM_ITSELF = 0x10,
    IS_INDIRECT = 0x80,
    OMITTED = 0xFF,
};

static inline uintptr_t read_variable_length(const uint8_t **cursor, bool is_signed) {
    uintptr_t value = 0;
    unsigned shift = 0;
    uint8_t byte;
    do {
        byte = *(*cursor)++;
        value |= (uintptr_t)(byte & 0x7F) << shift;
        shift += 7;
    } while (byte & 0x80);
    return is_signed && byte & 0x40 && shift < 64 ? value | UINTPTR_MAX << shift : value;
}

// Formats 2, 3 and 4 take 2, 4 and 8 bytes.
static inline size_t fixed_size(uint8_t encoding) {
    unsigned format = encoding & FORMAT_MASK;
    return format == POINTER ? sizeof(void *) : (size_t)1 << (format - 1);
}
