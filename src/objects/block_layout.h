// What clang's block ABI puts in a block.
#pragma once

#include "os/base.h"

#include <objc/blocks_private.h>

enum {
    BLOCK_IS_IN_HEAP = 1 << 24,
    BLOCK_HAS_HELPERS = 1 << 25,
    BLOCK_HAS_CXX_CAPTURES = 1 << 26,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_RETURNS_IN_MEMORY = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
};

// What a helper says that it is copying or disposing of.
enum { FIELD_IS_OBJECT = 3, FIELD_IS_BLOCK = 7, FIELD_IS_VARIABLE = 8, FIELD_IS_IN_VARIABLE = 128 };

typedef struct Block_layout Block;

// NULL if it has none.
FAST_PATH const char *block_signature(const Block *block) {
    if (!(block->flags & BLOCK_HAS_SIGNATURE)) return NULL;
    if (block->flags & BLOCK_HAS_HELPERS) return block->descriptor->encoding;
    return *(const char *const *)&block->descriptor->copy_helper;
}
