#include "autumn/trace/summary.h"

#include "autumn/printing.h"
#include "autumn/trace/timeline.h"
#include "common/text.h"
#include "os/base.h"

enum { MOST_PROCESSES = 4, MOST_THREADS = 4, MOST_CLASSES = 5 };

static double mebibytes(uint64_t bytes) { return (double)bytes / (1 << 20); }

static void print_durations(FILE *stream, Durations durations, const char *what) {
    if (durations.count)
        say(stream, "  %10s %10.2f %10.3f  %s", NUMBER(durations.count),
            (double)durations.total / 1e6, (double)durations.longest / 1e6, what);
}

static int by_longest_stall(const void *first, const void *second) {
    return ASCENDING((*(TracedThread *const *)second)->stalls.longest,
                     (*(TracedThread *const *)first)->stalls.longest);
}

static void print_collector(FILE *stream, TracedProcess *process) {
    say(stream, "  %10s %10s %10s", "Number", "Total ms", "Longest ms");
    print_durations(stream, process->collections[TRACE_LOCAL], "local collections");
    print_durations(stream, process->collections[TRACE_YOUNG], "young collections");
    print_durations(stream, process->collections[TRACE_FULL], "full collections");
    print_durations(stream, process->stalls, "stalls");
    catalog_sort(&process->threads, by_longest_stall);
    for (size_t i = 0; i < smaller(process->threads.count, MOST_THREADS); i++) {
        const TracedThread *thread = process->threads.records[i];
        print_durations(stream, thread->stalls,
                        text_format("  of thread %u, %s", thread->id, thread->name));
    }
}

static int by_peak(const void *first, const void *second) {
    return ASCENDING((*(TracedClass *const *)second)->peak, (*(TracedClass *const *)first)->peak);
}

static void print_classes(FILE *stream, TracedProcess *process) {
    say(stream, "  %10s %10s", "Most seen", process->has_final_census ? "At exit" : "Last seen");
    catalog_sort(&process->classes, by_peak);
    for (size_t i = 0; i < smaller(process->classes.count, MOST_CLASSES); i++) {
        const TracedClass *cls = process->classes.records[i];
        say(stream, "  %10s %10s  %s", NUMBER(cls->peak), NUMBER(cls->count), cls->name);
    }
}

static void print_process(FILE *stream, TracedProcess *process) {
    say(stream, "%s (process %u, %s): %.2f s; the heap reached %.1f MiB, and ended at %.1f MiB",
        process->name, process->id, process->is_collected ? "collected" : "counted",
        (double)(process->end - process->start) / 1e9, mebibytes(process->peak_heap_bytes),
        mebibytes(process->heap_bytes));
    if (process->stalls.count || process->collections[TRACE_LOCAL].count)
        print_collector(stream, process);
    if (process->classes.count) print_classes(stream, process);
}

static int by_peak_heap(const void *first, const void *second) {
    return ASCENDING((*(TracedProcess *const *)second)->peak_heap_bytes,
                     (*(TracedProcess *const *)first)->peak_heap_bytes);
}

void summary_print(FILE *stream, uint64_t lost_events) {
    size_t count = recording.processes.count;
    catalog_sort(&recording.processes, by_peak_heap);
    for (size_t i = 0; i < smaller(count, MOST_PROCESSES); i++)
        print_process(stream, recording.processes.records[i]);
    if (count > MOST_PROCESSES)
        say(stream, "The timeline has %s in all.", phrase_of_amount(count, "process", "es").text);
    if (timeline_slices_left_out())
        say(stream,
            "To bound its size, the timeline leaves out the %s shortest stalls and collections.",
            NUMBER(timeline_slices_left_out()));
    if (lost_events)
        say(stream, "%s came too fast, or from a process that was killed, and went uncounted.",
            AMOUNT(lost_events, "event"));
}
