// Where Boehm's interface lets a program step in: finalizers that are due, warnings, lack of
// memory.
#include "collector/allocate.h"
#include "collector/api.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/finalizers.h"

#include <autumn/boehm/gc.h>
#include <stdio.h>

static void print_warning(char *format, GC_word argument) {
    char line[256];
    snprintf(line, sizeof line, format, argument);
    report("%.*s", (int)strcspn(line, "\n"), line);
}

static void *give_null(size_t size) {
    (void)size;
    return NULL;
}

static GC_warn_proc warn = print_warning;
static GC_oom_func out_of_memory = give_null;
static GC_finalizer_notifier_proc notify;
static int finalizes_on_demand;
static uint64_t notified_after;
static _Thread_local bool is_offering;

void GC_set_warn_proc(GC_warn_proc wanted) {
    store_release(&warn, wanted ? wanted : print_warning);
}

GC_warn_proc GC_get_warn_proc(void) { return load_acquire(&warn); }

void GC_ignore_warn_proc(char *format, GC_word argument) { (void)format, (void)argument; }

void GC_set_oom_fn(GC_oom_func handler) {
    store_release(&out_of_memory, handler ? handler : give_null);
}

GC_oom_func GC_get_oom_fn(void) { return load_acquire(&out_of_memory); }

void GC_set_finalize_on_demand(int only_on_demand) {
    store_relaxed(&finalizes_on_demand, only_on_demand);
}

int GC_get_finalize_on_demand(void) { return load_relaxed(&finalizes_on_demand); }

void GC_set_finalizer_notifier(GC_finalizer_notifier_proc notifier) {
    store_release(&notify, notifier);
}

GC_finalizer_notifier_proc GC_get_finalizer_notifier(void) { return load_acquire(&notify); }

static void call_notifier(void *notifier) { ((GC_finalizer_notifier_proc)notifier)(); }

static void stop_offering(const bool *unused) {
    (void)unused;
    is_offering = false;
}

// A finalizer that allocates does not run the next one inside itself.
void offer_finalizers(void) {
    if (!finalizers_await_program() || is_offering || this_mutator->is_in_handler ||
        this_mutator->is_finalizing)
        return;
    AT_SCOPE_END(stop_offering) const bool scope = is_offering = true;
    if (!GC_get_finalize_on_demand()) return (void)finalizers_run_for_program();
    GC_finalizer_notifier_proc notifier = GC_get_finalizer_notifier();
    GC_word cycles = GC_get_gc_no();
    if (notifier && exchange(&notified_after, cycles) != cycles)
        while_away(call_notifier, (void *)notifier);
}

SLOW_PATH static void *fail(size_t size) {
    char format[128];
    snprintf(format, sizeof format, "%s\n", allocation_failure(size));
    GC_get_warn_proc()(format, size);
    return GC_get_oom_fn()(size);
}

void *allocate_for_program(size_t size, size_t alignment, Kind kind) {
    if (UNLIKELY(!collector_is_on()))
        fatal("a collected block was asked for in a counted process; build with autumn-cc --gc");
    VISIT_FOR_SCOPE;
    if (UNLIKELY(finalizers_await_program())) offer_finalizers();
    void *block = allocate_block(size, alignment, kind);
    if (UNLIKELY(!block) && finalizers_await_program()) {
        offer_finalizers();
        block = allocate_block(size, alignment, kind);
    }

    return VISIT_RESULT(LIKELY(block) ? block : fail(size));
}
