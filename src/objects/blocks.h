// Blocks and __block variables, as the rest of the runtime sees them.
#pragma once

#include "objects/block_layout.h"
#include "objects/local.h"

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
