// What clang's block ABI puts in a block's flags.
#pragma once

#include "objects/local.h"

#include <objc/blocks_private.h>

enum {
    BLOCK_IS_IN_HEAP = 1 << 24,
    BLOCK_HAS_HELPERS = 1 << 25,
    BLOCK_HAS_CXX_CAPTURES = 1 << 26,
    BLOCK_IS_GLOBAL = 1 << 28,
    BLOCK_RETURNS_IN_MEMORY = 1 << 29,
    BLOCK_HAS_SIGNATURE = 1 << 30,
};

typedef struct Block_layout Block;

// A __block variable. Its value is last, and the top of its flags says how ARC holds that.
typedef struct Variable {
    Class isa;
    struct Variable *current; // Itself, or on the stack its copy in the heap.
    int flags;
    uint32_t size;
    void (*move)(struct Variable *to, struct Variable *from); // These two with BLOCK_HAS_HELPERS.
    void (*destroy)(struct Variable *);
} Variable;

enum {
    VARIABLE_HOLDING_SHIFT = 28,
    VARIABLE_IS_STRONG = 3,
    VARIABLE_IS_WEAK,
    VARIABLE_IS_UNRETAINED
};
INTERNAL struct objc_class variable_class;

static inline bool is_ordinary_object(id object) {
    return object->isa != &variable_class && !class_is(object->isa, CLASS_BLOCK);
}

void variable_release(Variable *variable);

// For a finalizer. False if the object is neither a block nor a __block variable.
bool blocks_run_destroy_helper(id object);

INTERNAL Lock trampoline_lock;
