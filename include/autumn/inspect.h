// Looking into the heap of a running program. See docs/snapshots.md and docs/cycles.md.
#ifndef AUTUMN_INSPECT_H
#define AUTUMN_INSPECT_H

#include <objc/objc-types.h>
#include <stdbool.h>
#include <stddef.h>

OBJC_BEGIN_DECLS

enum { AUTUMN_SNAPSHOT_STRINGS = 1 }; // Also keeps the start of each string.

// Writes a snapshot for `autumn heap`, which only its owner may read. It changes no count, and
// other threads stop only briefly. On failure it prints why, leaves the path as it was, and returns
// false.
OBJC_PUBLIC bool autumn_snapshot(const char *path, unsigned options);

// Frees the cycles of counted objects that nothing else points to, on the calling thread. Returns
// how many cycles it broke.
OBJC_PUBLIC size_t autumn_collect_cycles(void);

OBJC_END_DECLS

#endif
