// An image that has fast paths in line depends on how they find and treat the runtime's data. A
// change to that needs a new version. layout.c pins the offsets and the constants.
#pragma once

#include <objc/objc-visibility.h>
#include <stdint.h>

enum { LAYOUT_VERSION = 1 };

// Each such image calls this before any other constructor, with an address inside itself.
OBJC_PUBLIC void autumn_check_layout(uint32_t version, const void *image);
