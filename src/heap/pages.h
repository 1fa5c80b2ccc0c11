// Runs of units: where spans come from, and how their memory returns to the system.
#pragma once

#include "heap/span.h"
#include "os/lock.h"

// Guards chunks, descriptors and writes to the address map. No other lock is taken under it.
INTERNAL Lock page_lock;

// A descriptor with `start` and `units` set and no blocks yet, or NULL if memory is exhausted.
Span *pages_take(size_t units, bool *is_zeroed);
// Enters a span in the address map, once its fixed fields are set.
void pages_publish(Span *span);
void pages_give_back(Span *span);

// Bytes in spans, and bytes that are free but not yet returned to the system.
size_t pages_bytes_in_use(void);
size_t pages_bytes_idle(void);

// For a process in which nothing else runs. The first walks the spans in the order of their
// addresses, from NULL to NULL. The second gives all memory that the heap has mapped, and each
// record that it has from malloc. It may repeat itself.
Span *pages_next_span(const Span *span);
void pages_visit_own(void (*mapping)(const void *start, size_t size), void (*record)(const void *));
