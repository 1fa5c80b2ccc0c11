#include "collector/statistics.h"

#include "collector/collector.h"
#include "collector/local.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "os/system.h"

// A bucket for each eighth of a doubling.
enum { STEP_BITS = 3, STEPS = 1 << STEP_BITS };

Totals totals;
static uint64_t stall_counts[64 * STEPS], longest_stall;
static _Thread_local uint64_t stall_start_by_clock; // Only for an observer.

static void count_stall(uint64_t nanoseconds) {
    unsigned shift = 63 - __builtin_clzl(nanoseconds | STEPS) - STEP_BITS;
    fetch_add(&stall_counts[shift * STEPS + (nanoseconds >> shift)], 1);
    uint64_t longest = load_relaxed(&longest_stall);
    while (nanoseconds > longest && !compare_and_swap(&longest_stall, &longest, nanoseconds))
        continue;
}

static uint64_t top_of_bucket(size_t bucket) {
    unsigned shift = bucket < 2 * STEPS ? 0 : bucket / STEPS - 1;
    return (bucket - shift * STEPS + 1) << shift;
}

void stall_begin(Mutator *me) {
    if (me != this_mutator || me->stall_depth++) return;
    if (UNLIKELY(collector_observer.did_stall)) stall_start_by_clock = system_nanoseconds();
    me->stall_start = system_thread_nanoseconds();
    me->stall_waited = 0;
}

void stall_end(Mutator *me) {
    if (me != this_mutator || --me->stall_depth) return;
    uint64_t nanoseconds = system_thread_nanoseconds() - me->stall_start + me->stall_waited;
    count_stall(nanoseconds);
    if (UNLIKELY(collector_observer.did_stall))
        collector_observer.did_stall(stall_start_by_clock, nanoseconds);
}

void stall_add_wait(Mutator *me, uint64_t nanoseconds) {
    if (me->stall_depth) return (void)(me->stall_waited += nanoseconds);
    count_stall(nanoseconds);
    if (UNLIKELY(collector_observer.did_stall))
        collector_observer.did_stall(system_nanoseconds() - nanoseconds, nanoseconds);
}

static uint64_t stall_at_rank(uint64_t rank, uint64_t longest) {
    size_t bucket = 0;
    for (uint64_t seen = 0; (seen += load_relaxed(&stall_counts[bucket])) <= rank;) bucket++;
    return smaller(top_of_bucket(bucket), longest);
}

autumn_gc_statistics autumn_gc_get_statistics(void) {
    if (!collector_is_on()) return (autumn_gc_statistics){0};
    const Mutator *me =
        load_relaxed(&autumn_gc_status.place) == PLACE_RUNNING ? this_mutator : NULL;
    autumn_gc_statistics result = {
        .local_collections = load_relaxed(&totals.collections[AUTUMN_GC_LOCAL]),
        .young_collections = load_relaxed(&totals.collections[AUTUMN_GC_YOUNG]),
        .full_collections = load_relaxed(&totals.collections[AUTUMN_GC_FULL]),
        .heap_bytes = pool_bytes(),
        .shared_bytes = pacer_shared_bytes() + (me ? me->published_bytes : 0),
        .allocated_bytes = load_relaxed(&totals.allocated_bytes) + (me ? local_bytes(me) : 0),
        .marked_bytes = load_relaxed(&totals.marked_bytes),
        .threads = mutator_count(),
        .longest_stall_ns = load_relaxed(&longest_stall),
    };
    for (size_t i = 0; i < COUNT_OF(stall_counts); i++)
        result.stalls += load_relaxed(&stall_counts[i]);
    if (!result.stalls) return result;
    result.median_stall_ns = stall_at_rank(result.stalls / 2, result.longest_stall_ns);
    result.stall_999_ns = stall_at_rank(result.stalls * 999 / 1000, result.longest_stall_ns);
    return result;
}

void statistics_log(void) {
    autumn_gc_statistics now = autumn_gc_get_statistics();
    inform("%lu local, %lu young and %lu full collections; %lu KiB allocated, %lu KiB marked; "
           "longest stall %lu us",
           now.local_collections, now.young_collections, now.full_collections,
           now.allocated_bytes >> 10, now.marked_bytes >> 10, now.longest_stall_ns / 1000);
}
