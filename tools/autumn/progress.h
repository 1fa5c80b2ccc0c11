// One line on standard error that says how far a long job is. It shows only on a terminal.
#ifndef AUTUMN_TOOLS_PROGRESS_H
#define AUTUMN_TOOLS_PROGRESS_H

#include <stdint.h>

// Starts a stage, such as "finding cycles", of `total` nodes. A small one shows nothing.
void progress_begin(const char *stage, uint64_t total);

// It is cheap enough to call for each node.
void progress_reach(uint64_t done);

// Removes the line. Call it before printing anything.
void progress_clear(void);

#endif
