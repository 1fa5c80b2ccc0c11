// The blocks that glibc's malloc has handed out, found by walking its chunks. Memory that does not
// have that shape is left unclaimed, and so becomes a root: an unknown allocator can hide a leak,
// but never makes one up.
#pragma once

#include "inspect/capture/regions.h"
#include "os/own_memory.h"

typedef struct {
    size_t bytes_in_use, free_blocks;
} MallocTotals;
// Outside a frozen copy. Zeroes if the allocator is unknown.
MallocTotals malloc_totals(void);

// The extent is from the block's address to the next block's.
typedef void MallocVisitor(Extent block);

// These claim what they visit. The second is for large blocks, which are mappings of their own.
// It looks at the start of an extent, and returns whether one was there.
void malloc_visit_arenas(MallocVisitor *visit);
bool malloc_visit_mapping(Extent within, MallocVisitor *visit);

// After the arenas. malloc's own variables point to chunks, each of which starts with the last word
// of the block before, and would keep that. This claims them if they are in an image's initialised
// data. It goes by their shape, since in a static program they lie among the program's.
void malloc_claim_links(Extent data);

// For a block that was visited.
uintptr_t malloc_usable_end(uintptr_t block);
// Whether a block that was visited may be on one of an arena's lists of small free blocks. A block
// in use looks the same until its first word is written.
bool malloc_may_be_free(uintptr_t block);
