// The thread that empties the ring into the recording while the program runs.
#ifndef AUTUMN_TOOLS_TRACE_LISTENER_H
#define AUTUMN_TOOLS_TRACE_LISTENER_H

#include <stdint.h>

// Gives the setting for the program's environment.
const char *listener_start(void);
// Gives the number of events that were lost. Until then the recording is the thread's.
uint64_t listener_stop(void);

#endif
