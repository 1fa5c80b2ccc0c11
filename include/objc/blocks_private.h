// The layout of a block, from clang's block ABI.
#ifndef AUTUMN_OBJC_BLOCKS_PRIVATE_H
#define AUTUMN_OBJC_BLOCKS_PRIVATE_H

#include <objc/blocks_runtime.h>

OBJC_BEGIN_DECLS

// The helpers are present only if the block's flags say so; the encoding follows what is present.
struct Block_descriptor {
    unsigned long reserved;
    unsigned long size;
    void (*copy_helper)(void *destination, void *source);
    void (*dispose_helper)(void *block);
    const char *encoding;
};

struct Block_layout {
    void *isa;
    int flags;
    int reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor *descriptor;
};

OBJC_PUBLIC bool _Block_tryRetain(const void *block);
OBJC_PUBLIC bool _Block_isDeallocating(const void *block);

OBJC_END_DECLS

#endif
