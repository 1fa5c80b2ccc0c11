// A file that only its owner may read, and that takes its path only once it is whole.
#ifndef AUTUMN_TOOLS_OUTPUT_H
#define AUTUMN_TOOLS_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

// One can be open at a time. These fail with a message, and then leave the path as it was.
FILE *output_open(const char *path);
// The same for a snapshot, which may replace another.
FILE *output_open_snapshot(const char *path);
// Fails now if opening would, so that no long job is wasted.
void output_require(const char *path, bool is_for_snapshot);
// Fails if a write has.
void output_check(FILE *file);
void output_finish(FILE *file);

#endif
