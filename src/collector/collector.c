// Starting the collector, and carrying it through fork.
#include "collector/collector.h"

#include "collector/checking.h"
#include "collector/crossing.h"
#include "collector/cycle.h"
#include "collector/holds.h"
#include "collector/links.h"
#include "collector/mortals.h"
#include "collector/pacer.h"
#include "collector/pool.h"
#include "collector/roots.h"
#include "collector/settings.h"
#include "collector/statistics.h"
#include "collector/worker.h"
#include "os/system.h"

#include <pthread.h>
#include <stdlib.h>

const void *collected_image;
CollectorCallbacks collector_callbacks;
CollectorObserver collector_observer;

void collector_start(const void *image) {
    settings_read();
    checking_start();
    units_start();
    mutators_start();
    pacer_plan();
    around_long_wait = while_away;
    if (settings.logs) atexit(statistics_log);
    store_release(&collected_image, image);
}

const char *collector_describe(uintptr_t block) {
    bool is_object = unit_of(block)->kind == KIND_OBJECT;
    return is_object ? collector_callbacks.class_name((void *)block) : "block";
}

// The layer's lock order. No holder of one of these waits for another thread to be met.
static Lock *const LOCKS[] = {&image_scan_lock,  &holds_lock,   &records_lock,
                              &new_mortals_lock, &mortals_lock, &roots_lock,
                              &threads_lock,     &pool_lock,    &packet_lock};
static _Thread_local bool forks_while_away;

bool collector_locks_are_free(void) {
    enum { PATIENCE = 200 };
    for (size_t i = 0; i < COUNT_OF(LOCKS); i++)
        for (unsigned attempt = 0; load_relaxed(&LOCKS[i]->held); back_off(attempt++))
            if (attempt == PATIENCE) return false;
    return true;
}

// Running keeps the thread from being seized, so its record is whole in the child.
static void before_fork(void) {
    if (!collector_is_on()) return;
    forks_while_away = load_relaxed(&autumn_gc_status.place) != PLACE_RUNNING;
    crossing_come_back(this_mutator ? this_mutator : mutator_register());
    for (size_t i = 0; i < COUNT_OF(LOCKS); i++) lock(LOCKS[i]);
}

static void after_fork(bool in_child) {
    if (!collector_is_on()) return;
    if (in_child) pool_disown_others(this_mutator);
    for (size_t i = 0; i < COUNT_OF(LOCKS); i++) unlock(LOCKS[i]);
    if (in_child) {
        workers_note_fork(mutator_count() > 1);
        mutators_reset_after_fork();
        mortals_reset_after_fork();
        links_reset_after_fork();
        cycle_reset_after_fork();
    }
    if (forks_while_away) store_release(&autumn_gc_status.place, PLACE_AWAY);
}

static void after_fork_in_parent(void) { after_fork(false); }

static void after_fork_in_child(void) { after_fork(true); }

AT_START(LAYER_COLLECTOR) void prepare_collector_for_fork(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}
