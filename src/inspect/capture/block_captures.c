#include "inspect/capture/block_captures.h"

#include "heap/heap.h"

#include <string.h>

typedef struct {
    _Alignas(HEAP_GRANULE) uintptr_t padding;
    Header header;
    union {
        Block block;
        Variable variable;
    };
} Decoy;

// Decoys are biased to this record, so that a release is a plain store that calls nothing.
static Local decoy_owner = {.token = FIRST_TOKEN, .identity = FIRST_TOKEN};
static struct objc_class decoy_class = {.flags = CLASS_TRAITS_KNOWN | CLASS_DIRECT_COUNTS};
enum { DECOY_COUNT = 2 };

static bool is_variable(id capture) {
    return is_in_memory(capture) && is_readable(capture, sizeof(Variable)) &&
           (capture->isa == &variable_class || !capture->isa);
}

// One that is a block serves for objects too.
static id make_decoy(Decoy *decoy, id capture) {
    decoy->header.local = FIRST_TOKEN + DECOY_COUNT;
    if (is_variable(capture))
        decoy->variable = (Variable){.isa = &variable_class, .current = &decoy->variable};
    else
        decoy->block = (Block){.isa = &decoy_class, .flags = BLOCK_IS_IN_HEAP};
    return (id)&decoy->block;
}

// A helper clears a weak capture. Whatever else it leaves alone owns nothing that is an object.
static Strength strength_shown(const Decoy *decoy, id left) {
    if (decoy->header.local == FIRST_TOKEN + DECOY_COUNT - 1) return STRENGTH_STRONG;
    return left ? STRENGTH_UNRETAINED : STRENGTH_WEAK;
}

// A helper that runs C++ destructors would run the program's own code on the decoys.
void captures_describe(const Block *block, Layout *layout) {
    if (block->flags & BLOCK_HAS_CXX_CAPTURES) return;
    size_t first = sizeof *block / sizeof(id), count = layout->word_count;
    id *stand_in = (id *)lasting_memory(count * sizeof(id));
    Decoy *decoys = lasting_memory(count * sizeof *decoys);
    memcpy((void *)stand_in, block, smaller(sizeof *block, count * sizeof(id)));
    for (size_t i = first; i < count; i++)
        stand_in[i] = make_decoy(&decoys[i], ((const id *)block)[i]);
    Local *own = this_local;
    this_local = &decoy_owner;
    if (block->flags & BLOCK_HAS_HELPERS) block->descriptor->dispose_helper((void *)stand_in);
    this_local = own;
    for (size_t i = first; i < count; i++)
        layout->fields[i].strength = strength_shown(&decoys[i], stand_in[i]);
}
