// The layout of a block.
#include <objc/blocks_private.h>
