// Bringing classes and categories into use.
#pragma once

#include "runtime/class.h"

// Called without the runtime lock. Gives a class pair its name, and its waiting categories.
void loader_announce_pair(Class cls);

// Stops the program if it has loaded an image that was built for counts. `image` requires the
// collector, or else is a dual program.
void loader_start_collecting(const void *image, bool is_dual);

// Remembers an image, and keeps it loaded for good: its classes and selectors are in use.
// Returns false if it was known already.
bool images_add(const ImageContents *contents);
// The path of the first mapped image whose file's name starts so, or NULL.
const char *image_named(const char *start);
// The first image that was linked with the one around `address`, or NULL.
const char *image_user_of(const void *address);
// For messages. Never null.
const char *image_path_of(const void *address);
