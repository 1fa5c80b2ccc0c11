// The loaded images, as a snapshot records them so that addresses can be named later.
#pragma once

#include "inspect/freeze/freeze.h"

// In hexadecimal. It is empty if the image has none.
enum { LONGEST_BUILD_ID = 64 };
typedef struct {
    char digits[2 * LONGEST_BUILD_ID + 1];
} BuildId;
BuildId image_build_id(const LoadedImage *loaded);

// Adds one Image to the draft for each that is loaded, in the same order, and names the program.
void images_describe(const Freeze *freeze);
