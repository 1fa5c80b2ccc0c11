#include "collector/mortals.h"

#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/finalizers.h"
#include "collector/word_queue.h"
#include "collector/worker.h"

#include <limits.h>
#include <unistd.h>

enum { LONGEST_BACKLOG = 1 << 16, WATCHED_BETWEEN_LOOKS = 32, SORTED_AT_ONCE = 256 };

// The threads that allocate share no cache line with the one that finalizes.
_Alignas(CACHE_LINE) Lock new_mortals_lock;
_Alignas(CACHE_LINE) Lock mortals_lock;
static _Alignas(CACHE_LINE) WordQueue unseen;
static _Alignas(CACHE_LINE) WordQueue young, old, dead, for_worker, for_main_thread;

// How many of those that entered the worker's queue it has dealt with.
static uint32_t done_count, waiters;
static Worker worker;

static uint32_t due_count(void) { return load_acquire(&for_worker.pushed); }

// The longer the backlog, the more must be finalized first, so that it has a bound for any number
// of threads. The pause has an end, since a finalizer may need a lock that this thread holds.
static void pause_for_worker(void *unused) {
    (void)unused;
    enum { MOST_NAPS = 200 };
    static uint32_t stuck_at; // The count of those done, when a whole pause last did not change it.
    size_t wanted = WATCHED_BETWEEN_LOOKS * (word_queue_length(&for_worker) / LONGEST_BACKLOG + 1);
    uint32_t before = load_relaxed(&done_count), done = 0;
    for (unsigned naps = before == load_relaxed(&stuck_at) ? 1 : MOST_NAPS; naps && done < wanted;
         naps--) {
        nap();
        done = load_relaxed(&done_count) - before;
    }
    if (!done) store_relaxed(&stuck_at, before);
}

void mortal_watch(uintptr_t object) {
    if (fetch_or(&object_tail(object)->flags, TAIL_IS_WATCHED) & TAIL_IS_WATCHED) return;
    barrier_escape(this_mutator, object);
    lock(&new_mortals_lock);
    word_queue_push(&unseen, object);
    bool looks_at_backlog =
        unseen.pushed % WATCHED_BETWEEN_LOOKS == 0 && !this_mutator->is_finalizing;
    unlock(&new_mortals_lock);
    if (looks_at_backlog && word_queue_length(&for_worker) > LONGEST_BACKLOG)
        while_away(pause_for_worker, NULL);
}

// An object may move from the first queue to the second meanwhile.
void mortals_visit_due(RangeVisitor *visit, void *context) {
    word_queue_visit(&for_worker, &mortals_lock, visit, context);
    word_queue_visit(&for_main_thread, &mortals_lock, visit, context);
}

static void sort_by_state(WordQueue *queue, size_t count) {
    while (count) {
        lock(&mortals_lock);
        for (size_t i = 0; i < SORTED_AT_ONCE && count; i++, count--) {
            uintptr_t object = word_queue_pop(queue);
            uint8_t state = load_relaxed(state_of(object));
            word_queue_push(is_white(state) ? &dead : is_young(state) ? &young : &old, object);
        }
        unlock(&mortals_lock);
    }
}

// All are chosen before any is marked, and none can run before all that it reaches is marked.
void mortals_select(Marker *marker, bool is_full) {
    lock(&new_mortals_lock);
    lock(&mortals_lock);
    word_queue_append(&young, &unseen);
    unlock(&mortals_lock);
    unlock(&new_mortals_lock);
    size_t young_count = word_queue_length(&young);
    if (is_full) sort_by_state(&old, word_queue_length(&old));
    sort_by_state(&young, young_count);
    if (!word_queue_length(&dead)) return;
    PROBE("collector: has chosen the dead");
    marking_revive_as(STATE_DYING);
    for (const Packet *packet = dead.first; packet; packet = packet->next)
        mark_range(marker, packet->words, packet->count * sizeof *packet->words);
    marking_finish(marker);
    lock(&mortals_lock);
    word_queue_append(&for_worker, &dead);
    unlock(&mortals_lock);
}

SLOW_PATH static bool finalize_next(WordQueue *queue) {
    lock(&mortals_lock);
    void *object = (void *)word_queue_pop(queue);
    bool is_passed_on =
        object && queue == &for_worker && collector_callbacks.needs_main_thread(object);
    if (is_passed_on) word_queue_push(&for_main_thread, (uintptr_t)object);
    unlock(&mortals_lock);
    if (!object || is_passed_on) return object;
    this_mutator->is_finalizing = true;
    finalizer_run((FinalizerCall){NULL, object, NULL});
    this_mutator->is_finalizing = false;
    return true;
}

static bool finalize_for_worker(void) {
    VISIT_FOR_SCOPE;
    return finalize_next(&for_worker);
}

// The thread is away, with an empty stack, by the time that a waiter goes on.
static void serve(void) {
    while (finalize_for_worker()) {
        fetch_add(&done_count, 1);
        if (load_acquire(&waiters) && !word_queue_length(&for_worker))
            futex_wake(&done_count, INT_MAX);
    }
}

static bool wake_worker(void) { return worker_wake(&worker, serve, "autumn finalize"); }

void mortals_start_finalizing(void) {
    if (word_queue_length(&for_worker)) wake_worker();
}

void mortals_finalize_for_main_thread(void) {
    if (this_mutator->is_finalizing || !word_queue_length(&for_main_thread)) return;
    while (this_mutator->thread_id == getpid() && finalize_next(&for_main_thread)) continue;
}

void mortals_wait(void) {
    enum { LOOK_AGAIN_MILLISECONDS = 10 };
    if (this_mutator->is_finalizing) return;
    uint32_t wanted = due_count(), done;
    fetch_add(&waiters, 1);
    while ((int32_t)(wanted - (done = load_acquire(&done_count))) > 0)
        wake_worker() ? futex_wait(&done_count, done, LOOK_AGAIN_MILLISECONDS) : serve();
    fetch_sub(&waiters, 1);
    mortals_finalize_for_main_thread();
}

bool mortals_are_being_finalized(void) { return due_count() != load_relaxed(&done_count); }

// What the dead reach may be only half marked, so the child's first cycle chooses them again.
void mortals_reset_after_fork(void) {
    word_queue_append(&young, &dead);
    worker = (Worker){0};
    waiters = 0;
    done_count = for_worker.popped;
}
