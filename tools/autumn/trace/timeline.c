#include "autumn/trace/timeline.h"

#include "autumn/catalog.h"
#include "autumn/printing.h"
#include "os/base.h"

#include <stdlib.h>
#include <time.h>

enum {
    FIRST_SLICES = 20000,
    NANOSECONDS_FOR_A_SLICE = 1000 * 1000,
    // Added to a process's id, this gives one that no thread has.
    COLLECTIONS_TRACK = 1 << 22,
};

static FILE *stream;
static uint64_t origin, written_slices, left_out;
static bool is_empty = true;
static TraceEvent *slices;
static size_t slice_count;

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static double microseconds(int64_t nanoseconds) { return (double)nanoseconds / 1000; }

// Takes `rest`, and adds the members that every event has.
static void write_event(const char *phase, uint32_t process, uint32_t thread, uint64_t time,
                        json_t *rest) {
    json_t *event = json_made("{ss sI sI sf}", "ph", phase, "pid", (json_int_t)process, "tid",
                              (json_int_t)thread, "ts", microseconds((int64_t)(time - origin)));
    json_object_update_new(event, rest);
    fputs(is_empty ? "\n" : ",\n", stream);
    is_empty = false;
    // Not as ASCII, since Perfetto refuses a whole file that has an escaped surrogate pair.
    json_dumpf(event, stream, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(event);
}

void timeline_begin(FILE *file) {
    stream = file;
    origin = now();
    fputs("{\"traceEvents\":[", stream);
}

void timeline_end(uint32_t process, const char *ending) {
    write_event("i", process, process, now(),
                json_made("{so ss ss}", "name", json_of_bytes(ending), "cat", "process", "s", "g"));
    fputs("\n]}\n", stream);
}

// Perfetto counts an empty name as an error.
static void write_name(const char *kind, uint32_t process, uint32_t thread, const char *name) {
    if (!*name) return;
    write_event("M", process, thread, origin,
                json_made("{ss s{so}}", "name", kind, "args", "name", json_of_bytes(name)));
}

void timeline_name_process(uint32_t process, const char *name) {
    write_name("process_name", process, process, name);
}

void timeline_name_thread(uint32_t process, uint32_t thread, const char *name) {
    write_name("thread_name", process, thread, name);
}

void timeline_name_collections(uint32_t process) {
    timeline_name_thread(process, process + COLLECTIONS_TRACK, "collections");
}

void timeline_count(const TraceEvent *event, const char *name, const char *unit, uint64_t value) {
    write_event("C", event->process, event->process, event->end,
                json_made("{so ss s{sI}}", "name", json_of_bytes(name), "cat", unit, "args", unit,
                          (json_int_t)value));
}

void timeline_add_slice(const TraceEvent *event) {
    slices = with_room_after(slices, slice_count, sizeof *slices);
    slices[slice_count++] = *event;
}

static bool is_cycle(const TraceEvent *event) {
    return event->kind == TRACE_YOUNG || event->kind == TRACE_FULL;
}

static json_t *arguments_of(const TraceEvent *event) {
    if (event->kind == TRACE_STALL)
        return json_made("{sf}", "stalled_us", microseconds((int64_t)event->values[0]));
    if (!is_cycle(event)) return json_made("{}");
    return json_made("{sI sI sI}", "shared_bytes_before", (json_int_t)event->values[0],
                     "marked_bytes", (json_int_t)event->values[1], "thread",
                     (json_int_t)event->thread);
}

static void write_slice(const TraceEvent *event) {
    static const char *const NAMES[] = {[TRACE_LOCAL] = "local collection",
                                        [TRACE_YOUNG] = "young collection",
                                        [TRACE_FULL] = "full collection",
                                        [TRACE_STALL] = "stall"};
    write_event("X", event->process,
                is_cycle(event) ? event->process + COLLECTIONS_TRACK : event->thread, event->start,
                json_made("{ss ss sf so}", "name", NAMES[event->kind], "cat",
                          event->kind == TRACE_STALL ? "stall" : "collection", "dur",
                          microseconds((int64_t)(event->end - event->start)), "args",
                          arguments_of(event)));
}

static int by_importance(const void *first, const void *second) {
    const TraceEvent *one = first, *other = second;
    int result = ASCENDING(is_cycle(other), is_cycle(one));
    return result ? result : ASCENDING(other->end - other->start, one->end - one->start);
}

void timeline_write_slices(void) {
    if (!slice_count) return;
    size_t room = FIRST_SLICES + (now() - origin) / NANOSECONDS_FOR_A_SLICE - written_slices;
    size_t count = smaller(slice_count, room);
    qsort(slices, slice_count, sizeof *slices, by_importance);
    for (size_t i = 0; i < count; i++) write_slice(&slices[i]);
    written_slices += count;
    left_out += slice_count - count;
    free(slices);
    slices = NULL;
    slice_count = 0;
}

uint64_t timeline_slices_left_out(void) { return left_out; }
