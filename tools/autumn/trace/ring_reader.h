// The thread that empties the ring into the recording while the program runs.
#ifndef AUTUMN_TOOLS_TRACE_RING_READER_H
#define AUTUMN_TOOLS_TRACE_RING_READER_H

#include <stdint.h>

// Gives the setting for the program's environment.
const char *ring_reader_start(void);
// Gives the number of events that were lost. Until then the recording is the thread's.
uint64_t ring_reader_stop(void);

#endif
