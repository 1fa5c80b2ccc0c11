// Block_copy and Block_release.
#include <objc/blocks_runtime.h>
