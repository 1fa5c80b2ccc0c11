#include "collector/finalizers.h"

#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/worker.h"

#include <autumn/gc.h>
#include <limits.h>
#include <unistd.h>

enum { LONGEST_BACKLOG = 1 << 16 };

// Under the records lock. A queued record is a root.
typedef struct {
    Record *first, *last;
} Queue;

static Queue for_worker, for_main_thread, for_program;
// Counts of objects that have entered the worker's queue, and that it has dealt with.
static uint32_t objects_queued, objects_done, waiters;
static Worker worker;

static void enqueue(Queue *queue, Record *record) {
    record->is_queued = true;
    record->next = NULL;
    store_relaxed(queue->first ? &queue->last->next : &queue->first, record);
    queue->last = record;
}

static Record *dequeue(Queue *queue) {
    Record *record = queue->first;
    if (!record) return NULL;
    store_relaxed(&queue->first, record->next);
    record->is_queued = false;
    return record;
}

// Swaps in the new finalizer and its data. One that is already due stays due.
void finalizer_set(uintptr_t block, Finalizer **finalizer, void **data, FinalizerOrder order) {
    Finalizer *wanted = *finalizer;
    void *wanted_data = wanted ? *data : NULL;
    if (wanted) barrier_escape(this_mutator, block);
    barrier_escape(this_mutator, (uintptr_t)wanted_data);
    LOCK_RECORDS_FOR_SCOPE;
    Record *record = wanted ? record_change(block) : record_find(block);
    *finalizer = record ? record->finalizer : NULL;
    *data = record ? record->finalizer_data : NULL;
    if (!record) return;
    record->finalizer = wanted;
    record->finalizer_data = wanted_data;
    record->order = order;
}

void finalizer_add_for_object(uintptr_t block) {
    barrier_escape(this_mutator, block);
    {
        LOCK_RECORDS_FOR_SCOPE;
        Record *record = record_change(block);
        record->finalizes_object = !record->was_finalized;
    }
    bool lags = load_relaxed(&objects_queued) - load_relaxed(&objects_done) > LONGEST_BACKLOG;
    // Not a wait, since a finalizer may need a lock that this thread holds.
    if (lags && !this_mutator->is_finalizing && block / HEAP_GRANULE % 16 == 0) nap();
}

static bool is_dead(const Record *record) { return is_white(*state_of(record->block)); }

static bool has_program_finalizer(const Record *record) { return record->finalizer; }

static bool has_object_finalizer(const Record *record) { return record->finalizes_object; }

// All are chosen before any is marked, and none can run before all that it reaches is marked.
static void keep_and_queue(Marker *marker, List condemned, bool (*is_wanted)(const Record *),
                           Queue *queue) {
    Record *chosen = NULL;
    for (size_t i = condemned.count; i--;) {
        Record *record = condemned.items[i];
        if (!is_wanted(record) || !is_dead(record)) continue;
        record->next = chosen;
        chosen = record;
    }
    for (const Record *record = chosen; record; record = record->next)
        mark_word(marker, record->block);
    marking_finish(marker);
    for (Record *next; chosen; chosen = next) {
        next = chosen->next;
        LOCK_RECORDS_FOR_SCOPE;
        enqueue(queue, chosen);
        store_relaxed(&objects_queued, objects_queued + (queue == &for_worker));
    }
}

void finalizers_select(Marker *marker, List condemned) {
    if (!condemned.count) return;
    marking_revive_as(0);
    for (size_t i = 0; i < condemned.count; i++) {
        const Record *record = condemned.items[i];
        if (record->finalizer && record->order != ORDER_NONE && is_dead(record))
            mark_children(marker, record->block,
                          record->order == ORDER_IGNORING_SELF ? record->block : 0);
    }
    marking_finish(marker);
    keep_and_queue(marker, condemned, has_program_finalizer, &for_program);
    marking_revive_as(STATE_DYING);
    keep_and_queue(marker, condemned, has_object_finalizer, &for_worker);
}

// On the stack, it keeps the block and the data alive.
typedef struct {
    Finalizer *finalizer;
    void *block, *data;
} Call;

static void call_foreign(void *context) {
    const Call *call = context;
    call->finalizer(call->block, call->data);
}

static void *call_finalizer(void *context) {
    const Call *call = context;
    call->finalizer ? while_away(call_foreign, context) : collector_callbacks.finalize(call->block);
    return NULL;
}

static void run(Call call) {
    void *exception = cpu_call_catching(call_finalizer, &call);
    if (!exception) return;
    collector_callbacks.discard_exception(exception);
    report("the finalizer of the %s at %p threw an exception, which is ignored",
           collector_describe((uintptr_t)call.block), call.block);
    objc_exception_during_finalize_error();
}

static bool is_main_thread(void) { return this_mutator->thread_id == getpid(); }

SLOW_PATH static bool finalize_next_object(Queue *queue) {
    lock(&records_lock);
    Record *record = dequeue(queue);
    void *object = record ? (void *)record->block : NULL;
    bool is_passed_on =
        record && queue == &for_worker && collector_callbacks.needs_main_thread(object);
    if (is_passed_on) enqueue(&for_main_thread, record);
    if (record && !is_passed_on) record->was_finalized = true, record->finalizes_object = false;
    unlock(&records_lock);
    if (!record || is_passed_on) return record;
    this_mutator->is_finalizing = true;
    run((Call){NULL, object, NULL});
    this_mutator->is_finalizing = false;
    return true;
}

static bool finalize_for_worker(void) {
    VISIT_FOR_SCOPE;
    return finalize_next_object(&for_worker);
}

// The thread is away, with an empty stack, by the time that a waiter goes on.
static void serve(void) {
    while (finalize_for_worker()) {
        fetch_add(&objects_done, 1);
        if (load_acquire(&waiters) && !load_relaxed(&for_worker.first))
            futex_wake(&objects_done, INT_MAX);
    }
}

void finalizers_start(void) {
    if (load_relaxed(&for_worker.first)) worker_wake(&worker, serve, "autumn finalize");
}

void finalizers_run_for_main_thread(void) {
    if (this_mutator->is_finalizing || !load_relaxed(&for_main_thread.first)) return;
    while (is_main_thread() && finalize_next_object(&for_main_thread)) continue;
}

void finalizers_wait(void) {
    enum { LOOK_AGAIN_MILLISECONDS = 10 };
    if (this_mutator->is_finalizing) return;
    uint32_t wanted = load_acquire(&objects_queued), done;
    fetch_add(&waiters, 1);
    while ((int32_t)(wanted - (done = load_acquire(&objects_done))) > 0)
        if (worker_wake(&worker, serve, "autumn finalize"))
            futex_wait(&objects_done, done, LOOK_AGAIN_MILLISECONDS);
        else
            serve();
    fetch_sub(&waiters, 1);
    finalizers_run_for_main_thread();
}

bool finalizers_are_running(void) {
    return load_relaxed(&objects_queued) != load_relaxed(&objects_done);
}

bool finalizers_await_program(void) { return load_relaxed(&for_program.first); }

int finalizers_run_for_program(void) {
    for (int count = 0;;) {
        lock(&records_lock);
        Record *record = dequeue(&for_program);
        if (!record) return unlock(&records_lock), count;
        Call call = {record->finalizer, (void *)record->block, record->finalizer_data};
        record->finalizer = NULL;
        record->finalizer_data = NULL;
        unlock(&records_lock);
        if (call.finalizer) run(call), count++;
    }
}

void finalizers_reset_after_fork(void) {
    worker = (Worker){0};
    waiters = objects_done = objects_queued = 0;
    for (const Record *record = for_worker.first; record; record = record->next) objects_queued++;
}
