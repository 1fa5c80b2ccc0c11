// The file, in the Trace Event Format. It is written as the events come.
#ifndef AUTUMN_TOOLS_TRACE_TIMELINE_H
#define AUTUMN_TOOLS_TRACE_TIMELINE_H

#include "inspect/trace/trace_ring.h"

#include <stdio.h>

// Times count from this call.
void timeline_begin(FILE *file);
// Marks the moment, with words such as "exited with status 0".
void timeline_end(uint32_t process, const char *ending);

void timeline_name_process(uint32_t process, const char *name);
void timeline_name_thread(uint32_t process, uint32_t thread, const char *name);
// Young and full collections have a track of their own, whichever thread runs them.
void timeline_name_collections(uint32_t process);

// A counter's new value, in the process and at the time of the event.
void timeline_count(const TraceEvent *event, const char *name, const char *unit, uint64_t value);

// A collection or a stall. Each is held until the next writing, which has room for a limited number
// each second, and then leaves out the shortest.
void timeline_add_slice(const TraceEvent *event);
void timeline_write_slices(void);
uint64_t timeline_slices_left_out(void);

#endif
