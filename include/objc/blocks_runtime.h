// Copying and releasing blocks.
#ifndef AUTUMN_OBJC_BLOCKS_RUNTIME_H
#define AUTUMN_OBJC_BLOCKS_RUNTIME_H

#include <objc/objc-visibility.h>
#include <stdbool.h>

OBJC_BEGIN_DECLS

OBJC_PUBLIC void *_Block_copy(const void *block);
OBJC_PUBLIC void _Block_release(const void *block);

// Spelt as in libdispatch's Block.h, so that a file may include both.
#define Block_copy(...) ((__typeof(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

// The block's type encoding, or NULL if the compiler gave it none.
OBJC_PUBLIC const char *_Block_signature(void *block);
OBJC_PUBLIC bool _Block_has_signature(void *block);
OBJC_PUBLIC OBJC_NONPORTABLE const char *block_getType_np(const void *block);

OBJC_END_DECLS

#endif
