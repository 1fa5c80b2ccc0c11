// The build id of a loaded image, from its notes. A frozen copy may ask too.
#pragma once

#include "inspect/freeze/freeze.h"

// In hexadecimal. It is empty if the image has none.
enum { LONGEST_BUILD_ID = 64 };
typedef struct {
    char digits[2 * LONGEST_BUILD_ID + 1];
} BuildId;

BuildId image_build_id(const LoadedImage *loaded);
