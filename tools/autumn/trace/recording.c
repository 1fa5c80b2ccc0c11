#include "autumn/trace/recording.h"

#include "autumn/trace/timeline.h"
#include "common/text.h"
#include "os/base.h"

#include <stdlib.h>
#include <string.h>

// A class gets a track once it has been among the most numerous.
enum { TOP_CLASSES = 10, MOST_TRACKS = 100 };

Recording recording;

static char *name_of_task(uint32_t process, uint32_t thread, const char *otherwise) {
    char *path = text_format("/proc/%u/task/%u/comm", process, thread),
         *name = text_read_file(path);
    free(path);
    if (!name) return text_format("%s", otherwise);
    if (text_ends_with(name, "\n")) name[strlen(name) - 1] = '\0';
    return name;
}

// A child of fork does not say its name. After an exec, a process says it again.
static TracedProcess *process_of(const TraceEvent *event, const char *name) {
    bool is_new;
    TracedProcess *process = catalog_record(&recording.processes, &event->process,
                                            sizeof event->process, sizeof *process, &is_new);
    if (is_new) *process = (TracedProcess){.id = event->process, .start = event->start};
    if (is_new || event->kind == TRACE_PROCESS) {
        process->name = event->kind == TRACE_PROCESS
                            ? text_format("%s", name)
                            : name_of_task(event->process, event->process, "child");
        timeline_name_process(process->id, process->name);
    }
    if (event->is_collected && !process->is_collected) timeline_name_collections(process->id);
    process->is_collected |= event->is_collected;
    process->end = greater(process->end, event->end);
    return process;
}

static TracedThread *thread_of(TracedProcess *process, uint32_t id) {
    bool is_new;
    TracedThread *thread =
        catalog_record(&process->threads, &id, sizeof id, sizeof *thread, &is_new);
    if (!is_new) return thread;
    thread->id = id;
    thread->name =
        id == process->id ? text_format("main") : name_of_task(process->id, id, "thread");
    timeline_name_thread(process->id, id, thread->name);
    return thread;
}

static void add_duration(Durations *durations, uint64_t nanoseconds) {
    durations->count++;
    durations->total += nanoseconds;
    durations->longest = greater(durations->longest, nanoseconds);
}

static void add_heap(TracedProcess *process, const TraceEvent *event) {
    if (event->values[0] != process->heap_bytes)
        timeline_count(event, "Heap", "bytes", event->values[0]);
    if (event->values[1] != process->shared_bytes)
        timeline_count(event, "Shared", "bytes", event->values[1]);
    process->heap_bytes = event->values[0];
    process->shared_bytes = event->values[1];
    process->peak_heap_bytes = greater(process->peak_heap_bytes, process->heap_bytes);
}

static void add_class(TracedProcess *process, const TraceEvent *event, const char *name) {
    bool is_new;
    TracedClass *cls =
        catalog_record(&process->classes, name, strlen(name) + 1, sizeof *cls, &is_new);
    if (is_new) cls->name = text_format("%s", name);
    cls->coming += event->values[0];
    process->coming_bytes += event->values[1];
}

static int by_coming_count(const void *first, const void *second) {
    return ASCENDING((*(TracedClass *const *)second)->coming,
                     (*(TracedClass *const *)first)->coming);
}

static void end_census(TracedProcess *process, const TraceEvent *event) {
    catalog_sort(&process->classes, by_coming_count);
    for (size_t i = 0; i < process->classes.count; i++) {
        TracedClass *cls = process->classes.records[i];
        bool gets_track =
            !cls->has_track && cls->coming && i < TOP_CLASSES && process->track_count < MOST_TRACKS;
        process->track_count += gets_track;
        cls->has_track |= gets_track;
        if (gets_track || (cls->has_track && cls->coming != cls->count))
            timeline_count(event, cls->name, "objects", cls->coming);
        cls->count = cls->coming;
        cls->peak = greater(cls->peak, cls->count);
        cls->coming = 0;
    }
    if (process->coming_bytes != process->object_bytes)
        timeline_count(event, "Objects", "bytes", process->coming_bytes);
    process->object_bytes = process->coming_bytes;
    process->coming_bytes = 0;
    process->has_final_census = event->values[0];
}

void recording_add(const TraceEvent *event, const char *name) {
    TracedProcess *process = process_of(event, name);
    if (event->kind <= TRACE_STALL) timeline_add_slice(event);
    if (event->kind == TRACE_LOCAL) thread_of(process, event->thread);
    if (event->kind <= TRACE_FULL)
        add_duration(&process->collections[event->kind], event->end - event->start);
    if (event->kind == TRACE_STALL) {
        add_duration(&process->stalls, event->values[0]);
        add_duration(&thread_of(process, event->thread)->stalls, event->values[0]);
    }
    if (event->kind == TRACE_HEAP) add_heap(process, event);
    if (event->kind == TRACE_CLASS) add_class(process, event, name);
    if (event->kind == TRACE_CENSUS) end_census(process, event);
}
