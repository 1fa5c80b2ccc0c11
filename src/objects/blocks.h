// What clang's block ABI puts in a block's flags.
#pragma once

#include "objects/local.h"

#include <objc/blocks_private.h>

enum {
    BLOCK_IS_IN_HEAP = 1 << 24,
    BLOCK_HAS_HELPERS = 1 << 25,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_RETURNS_IN_MEMORY = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
};

typedef struct Block_layout Block;

INTERNAL Lock trampoline_lock;
