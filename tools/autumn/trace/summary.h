// The few lines that follow a trace. They count every event, also those that the file leaves out.
#ifndef AUTUMN_TOOLS_TRACE_SUMMARY_H
#define AUTUMN_TOOLS_TRACE_SUMMARY_H

#include "autumn/trace/recording.h"

#include <stdio.h>

void summary_print(FILE *stream, uint64_t lost_events);

#endif
