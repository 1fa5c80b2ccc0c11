// The text of a string, for a snapshot that was asked to have it.
#pragma once

#include "runtime/class.h"

// Its start, in UTF-8, or NULL if the word is no string. It lasts until the next call.
const char *string_text(id word);
