// The loaded images, as a snapshot records them so that addresses can be named later.
#pragma once

#include "inspect/freeze/freeze.h"

// Adds one Image to the draft for each that is loaded, in the same order, and names the program.
void images_describe(const Freeze *freeze);
