// What is known of the traced processes so far. Adding an event also puts it on the timeline.
#ifndef AUTUMN_TOOLS_TRACE_RECORDING_H
#define AUTUMN_TOOLS_TRACE_RECORDING_H

#include "autumn/catalog.h"
#include "inspect/trace/trace_ring.h"

// In nanoseconds.
typedef struct {
    uint64_t count, total, longest;
} Durations;

typedef struct {
    uint32_t id;
    char *name;
    Durations stalls;
} TracedThread;

typedef struct {
    char *name;
    uint64_t coming; // In the census that is arriving.
    uint64_t count, peak;
    bool has_track;
} TracedClass;

typedef struct {
    uint32_t id;
    char *name;
    bool is_collected, has_final_census;
    uint64_t start, end;
    Durations collections[TRACE_FULL + 1], stalls;
    uint64_t heap_bytes, shared_bytes, peak_heap_bytes;
    uint64_t object_bytes, coming_bytes;
    Catalog threads, classes;
    unsigned track_count;
} TracedProcess;

typedef struct {
    Catalog processes;
} Recording;

extern Recording recording;

// `name` matters only for the kinds that have one.
void recording_add(const TraceEvent *event, const char *name);

#endif
