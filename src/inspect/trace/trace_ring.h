// The memory through which traced processes tell `autumn trace` what happens in them. It is the
// command's, so a crash loses nothing, and a writer never waits or enters the kernel.
//
// Position P uses slot P % TRACE_SLOTS. Its turn is P while it is free, and P + 1 once it is
// written. The reader then makes it P + TRACE_SLOTS. A writer that finds no free slot counts a
// loss.
#pragma once

#include <stdint.h>

// Names the ring's file. Only the command of the same build sets it.
#define TRACE_VARIABLE "AUTUMN_TRACE_RING"
#define TRACE_MAGIC UINT64_C(0x31454341525441) // "ATRACE1"

enum { TRACE_SLOTS = 1 << 14, TRACE_NAME_SIZE = 200 };

typedef enum {
    TRACE_LOCAL, // Collections, as autumn_gc_collection numbers them.
    TRACE_YOUNG, // These two have the shared bytes before, and the bytes that were marked.
    TRACE_FULL,
    TRACE_STALL,   // Has the nanoseconds that the collector's statistics count for it.
    TRACE_PROCESS, // Has its name.
    TRACE_HEAP,    // Has the heap's bytes, and in a collected process the shared ones.
    TRACE_CLASS,   // Has a name, a number of objects and their bytes.
    TRACE_CENSUS,  // Follows the classes of one census. Has 1 if it was taken at exit.
    TRACE_KIND_COUNT
} TraceKind;

typedef struct {
    uint32_t kind, process, thread, is_collected;
    uint64_t start, end; // Nanoseconds by CLOCK_MONOTONIC.
    uint64_t values[2];
} TraceEvent;

typedef struct {
    _Alignas(64) uint64_t turn;
    TraceEvent event;
    char name[TRACE_NAME_SIZE];
} TraceSlot;

typedef struct {
    uint64_t magic;
    uint64_t next_position, losses;
    TraceSlot slots[TRACE_SLOTS];
} TraceRing;
