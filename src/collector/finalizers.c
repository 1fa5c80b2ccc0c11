#include "collector/finalizers.h"

#include "collector/barrier.h"
#include "collector/checking.h"
#include "collector/collector.h"
#include "collector/crossing.h"

#include <autumn/gc.h>

// Under the records lock. A queued record is a root.
static Record *first_due, *last_due;

static void enqueue(Record *record) {
    record->is_queued = true;
    record->next = NULL;
    store_relaxed(first_due ? &last_due->next : &first_due, record);
    last_due = record;
}

static Record *dequeue(void) {
    Record *record = first_due;
    if (!record) return NULL;
    store_relaxed(&first_due, record->next);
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

static bool is_dead(const Record *record) { return is_white(load_state(record->block)); }

// All are chosen before any is marked, and none can run before all that it reaches is marked.
static void keep_and_queue(Marker *marker, List finalizable) {
    enum { QUEUED_AT_ONCE = 64 };
    Record **chosen = (Record **)finalizable.items;
    size_t count = 0;
    for (size_t i = 0; i < finalizable.count; i++)
        if (is_dead(chosen[i])) chosen[count++] = chosen[i];
    for (size_t i = 0; i < count; i++) mark_word(marker, chosen[i]->block);
    marking_finish(marker);
    for (size_t i = 0; i < count;) {
        LOCK_RECORDS_FOR_SCOPE;
        for (size_t limit = smaller(i + QUEUED_AT_ONCE, count); i < limit; i++) enqueue(chosen[i]);
    }
}

void finalizers_select(Marker *marker, List finalizable) {
    if (!finalizable.count) return;
    marking_revive_as(0);
    for (size_t i = 0; i < finalizable.count; i++) {
        const Record *record = finalizable.items[i];
        if (record->order != ORDER_NONE && is_dead(record))
            mark_children(marker, record->block,
                          record->order == ORDER_IGNORING_SELF ? record->block : 0);
    }
    marking_finish(marker);
    keep_and_queue(marker, finalizable);
}

static void call_foreign(void *context) {
    const FinalizerCall *call = context;
    call->finalizer(call->block, call->data);
}

static void *call_finalizer(void *context) {
    const FinalizerCall *call = context;
    call->finalizer ? while_away(call_foreign, context) : collector_callbacks.finalize(call->block);
    return NULL;
}

void finalizer_run(FinalizerCall call) {
    checking_before_finalizer();
    void *exception = cpu_call_catching(call_finalizer, &call);
    if (!exception) return;
    collector_callbacks.discard_exception(exception);
    report("the finalizer of the %s at %p threw an exception, which is ignored",
           collector_describe((uintptr_t)call.block), call.block);
    objc_exception_during_finalize_error();
}

bool finalizers_await_program(void) { return load_relaxed(&first_due); }

int finalizers_run_for_program(void) {
    for (int count = 0;;) {
        lock(&records_lock);
        Record *record = dequeue();
        if (!record) return unlock(&records_lock), count;
        FinalizerCall call = {record->finalizer, (void *)record->block, record->finalizer_data};
        record->finalizer = NULL;
        record->finalizer_data = NULL;
        unlock(&records_lock);
        if (call.finalizer) finalizer_run(call), count++;
    }
}
