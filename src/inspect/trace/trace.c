// A traced process's side of `autumn trace`. The threads that collect and stall write their own
// events, after their clocks have stopped. A thread of this file samples the rest.
#include "collector/collector.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "heap/pages.h"
#include "inspect/trace/tallying.h"
#include "inspect/trace/trace_ring.h"
#include "os/signals.h"
#include "os/system.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(TRACE_LOCAL == (int)AUTUMN_GC_LOCAL && TRACE_YOUNG == (int)AUTUMN_GC_YOUNG &&
                   TRACE_FULL == (int)AUTUMN_GC_FULL,
               "");

enum {
    SAMPLE_MILLISECONDS = 10,
    LEAST_REST_NANOSECONDS = 100 * 1000 * 1000,
    REST_FACTOR = 50, // So that censuses take 2% of one core at most.
    MOST_CLASSES = 500,
};

static TraceRing *ring;
static uint32_t process;
static _Thread_local uint32_t thread;
static Mutex sampling;
static bool is_over, first_thread_has_ended;

static void post(TraceEvent event, const char *name) {
    event.process = process;
    event.thread = thread ? thread : (thread = gettid());
    event.is_collected = collector_is_on();
    uint64_t position = load_relaxed(&ring->next_position);
    for (;;) {
        TraceSlot *slot = &ring->slots[position % TRACE_SLOTS];
        if (load_acquire(&slot->turn) < position) return (void)fetch_add(&ring->losses, 1);
        if (!compare_and_swap(&ring->next_position, &position, position + 1)) continue;
        slot->event = event;
        if (name) snprintf(slot->name, sizeof slot->name, "%s", name);
        // The reader gives up on a slot whose writer seems to have died.
        compare_and_swap(&slot->turn, &position, position + 1);
        return;
    }
}

static void post_moment(TraceKind kind, uint64_t first, uint64_t second, const char *name) {
    uint64_t now = system_nanoseconds();
    post((TraceEvent){.kind = kind, .start = now, .end = now, .values = {first, second}}, name);
}

static void post_heap(void) {
    if (collector_is_on())
        post_moment(TRACE_HEAP, pool_bytes(), pacer_shared_bytes(), NULL);
    else
        post_moment(TRACE_HEAP, pages_bytes_in_use(), 0, NULL);
}

static void did_collect(autumn_gc_collection kind, uint64_t start, size_t before, size_t marked) {
    post(
        (TraceEvent){
            .kind = kind, .start = start, .end = system_nanoseconds(), .values = {before, marked}},
        NULL);
}

static void did_stall(uint64_t start, uint64_t nanoseconds) {
    post((TraceEvent){.kind = TRACE_STALL,
                      .start = start,
                      .end = system_nanoseconds(),
                      .values = {nanoseconds}},
         NULL);
}

// By selection, since qsort calls malloc.
static void post_most_numerous(const Array *rows) {
    for (size_t i = 0; i < smaller(rows->count, MOST_CLASSES); i++) {
        CensusRow *best = rows->items;
        FOR_EACH_ITEM(CensusRow, row, rows)
            if (row->count > best->count) best = row;
        post_moment(TRACE_CLASS, best->count, best->bytes, best->name);
        best->count = 0;
    }
}

// At exit there are no stalls left to distort, and tracing tells which collected blocks are alive.
static const char *post_census(bool is_at_exit) {
    AT_SCOPE_END(array_free) Array rows = {0};
    bool is_exact = is_at_exit && collector_is_on() && !census_take(&rows);
    const char *fault = is_exact ? NULL : tally_classes(&rows);
    if (fault) return fault;
    post_most_numerous(&rows);
    post_moment(TRACE_CENSUS, is_at_exit, 0, NULL);
    return NULL;
}

// A first thread that has ended is still listed. Opening a file could take a number that the
// program is about to reuse.
static bool is_last_thread(void) {
    enum { FOLDER_LINKS = 2 };
    struct stat tasks;
    return load_relaxed(&first_thread_has_ended) &&
           (stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink <= FOLDER_LINKS + 2);
}

static void *sample(void *unused) {
    pthread_setname_np(pthread_self(), "autumn trace");
    for (uint64_t census_time = system_nanoseconds() + LEAST_REST_NANOSECONDS / 2;
         !is_last_thread();) {
        usleep(SAMPLE_MILLISECONDS * 1000);
        mutex_lock(&sampling);
        if (!is_over) post_heap();
        if (!is_over && system_nanoseconds() >= census_time) {
            uint64_t start = system_thread_nanoseconds();
            post_census(false);
            uint64_t rest = REST_FACTOR * (system_thread_nanoseconds() - start);
            census_time = system_nanoseconds() + greater(rest, LEAST_REST_NANOSECONDS);
        }
        mutex_unlock(&sampling);
    }
    return unused;
}

static void finish(void) {
    KEEP_ERRNO;
    mutex_lock(&sampling);
    is_over = true;
    post_heap();
    const char *fault = post_census(true);
    mutex_unlock(&sampling);
    if (fault) inform("cannot count objects at exit: %s", fault);
}

static void note_end_of_first_thread(void *unused) {
    (void)unused;
    store_relaxed(&first_thread_has_ended, true);
}

// The child has no sampler.
static void after_fork_in_child(void) {
    process = getpid();
    thread = 0;
    sampling = (Mutex){0};
}

// The command may be gone, and its process id may be another's.
static TraceRing *map_ring(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size != sizeof *ring)
        return NULL;
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) return NULL;
    TraceRing *mapped =
        mmap(NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0);
    close(file);
    if (mapped == MAP_FAILED) return NULL;
    return mapped->magic == TRACE_MAGIC ? mapped : (munmap(mapped, sizeof *ring), NULL);
}

static void start_sampler(void) {
    pthread_key_t key;
    if (gettid() == getpid() && pthread_key_create(&key, note_end_of_first_thread) == 0)
        pthread_setspecific(key, &ring);
    BLOCK_SIGNALS_FOR_SCOPE;
    pthread_t sampler;
    if (pthread_create(&sampler, NULL, sample, NULL) == 0)
        pthread_detach(sampler);
    else
        inform("cannot start a thread, so the trace has the heap only at exit");
}

AT_START(LAYER_INSPECT) void start_tracing(void) {
    const char *path = secure_getenv(TRACE_VARIABLE);
    KEEP_ERRNO;
    if (!path || !(ring = map_ring(path))) return;
    process = getpid();
    post_moment(TRACE_PROCESS, 0, 0, program_invocation_short_name);
    collector_observer.did_collect = did_collect;
    collector_observer.did_stall = did_stall;
    pthread_atfork(NULL, NULL, after_fork_in_child);
    atexit(finish);
    start_sampler();
}
