#include "collector/mutator.h"

#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "collector/handshake.h"
#include "collector/holds.h"
#include "collector/local.h"
#include "collector/mappings.h"
#include "collector/roots.h"
#include "collector/solitude.h"
#include "os/signals.h"
#include "os/system.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

// Sends dual code that allocates in a counted process to the slow path, which stops it.
static Runs no_runs;

_Thread_local ThreadStatus autumn_gc_status = {.place = PLACE_UNKNOWN, .runs = &no_runs};
_Thread_local Mutator *this_mutator;
_Thread_local char *first_signal_frame;
Lock threads_lock;
Mutator *all_mutators;

static Mutator *spare_mutators;
static size_t live_count;
static pthread_key_t exit_key;
static _Thread_local unsigned exit_calls;

// The C library would read /proc for the first thread's stack, and leave out `argv` and `environ`.
static Stack first_stack(void) {
    static const size_t FARTHEST = (size_t)1 << 36;
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    char *top = (char *)getauxval(AT_RANDOM);
    return (Stack){top - smaller(limit.rlim_cur, FARTHEST), top};
}

// The new limit proves nothing, since other mappings were placed by the old one.
bool mutator_stack_has_grown(Mutator *me, const void *address) {
    Stack *stack = &me->whole_stack;
    if (stack->top != (char *)getauxval(AT_RANDOM) || !stack_holds(first_stack(), address) ||
        !system_is_all_mapped(address, stack->bottom))
        return false;
    stack->bottom = (char *)address;
    return true;
}

Stack own_stack(void) {
    if (stack_holds(first_stack(), __builtin_frame_address(0)) && gettid() == getpid())
        return first_stack();
    pthread_attr_t attributes;
    void *bottom;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        fatal("the collector cannot find the stack of thread %d", gettid());
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    return (Stack){bottom, (char *)bottom + size};
}

static Mutator *take_record(void) {
    lock(&threads_lock);
    Mutator *me = spare_mutators;
    if (me) spare_mutators = me->next_spare;
    unlock(&threads_lock);
    if (me) {
        __auto_type unpublished = me->unpublished;
        memset(me, 0, offsetof(Mutator, status));
        me->unpublished = unpublished;
        return me;
    }
    me = must_map(sizeof *me);
    lock(&threads_lock);
    me->next = all_mutators;
    store_release(&all_mutators, me);
    unlock(&threads_lock);
    return me;
}

Mutator *mutator_register(void) {
    KEEP_ERRNO;
    BLOCK_SIGNALS_FOR_SCOPE;
    mutators_start(); // A library's constructor may call the program before the mode is settled.
    Mutator *me = this_mutator = take_record();
    me->whole_stack = first_signal_frame ? (Stack){NULL, first_signal_frame} : own_stack();
    me->home = (Stack){me->whole_stack.top, me->whole_stack.top};
    me->deepest_scan = me->whole_stack.top;
    me->remembered = packet_new();
    marker_open(&me->marker);
    // The destructor may not be called again.
    me->is_exiting = exit_calls > 1 || first_signal_frame;
    if (!me->is_exiting) pthread_setspecific(exit_key, me);
    // Code that allocates in line must not get past an observer.
    Runs *runs = collector_observer.was_allocated ? &no_runs : &me->runs;
    autumn_gc_status = (ThreadStatus){.place = PLACE_RUNNING, .runs = runs};
    lock(&threads_lock);
    me->view = handshake_view();
    me->thread_id = gettid();
    me->status = &autumn_gc_status;
    store_relaxed(&live_count, live_count + 1);
    unlock(&threads_lock);
    return me;
}

static void retire_record(Mutator *mutator) {
    mutator->status = NULL;
    mutator->next_spare = spare_mutators;
    spare_mutators = mutator;
    store_relaxed(&live_count, live_count - 1);
}

void mutator_unregister(Mutator *me) {
    BLOCK_SIGNALS_FOR_SCOPE;
    roots_remove_owned(me);
    holds_drop_thread_values();
    solitude_end(me);
    local_abandon(me);
    for (;;) {
        remembered_hand_over(me);
        mark_hand_over(&me->marker);
        lock(&threads_lock);
        if (!autumn_gc_status.is_asked) break;
        unlock(&threads_lock);
        handshake_answer(me);
    }
    packet_free(me->remembered);
    marker_close(&me->marker);
    retire_record(me);
    autumn_gc_status = (ThreadStatus){.place = PLACE_UNKNOWN};
    this_mutator = NULL;
    unlock(&threads_lock);
}

// Waits for the second pass, so that the program's own destructors find their values alive.
static void thread_will_end(void *record) {
    if (!exit_calls++) return (void)pthread_setspecific(exit_key, record);
    Mutator *me = record;
    crossing_come_back(me);
    me->home.bottom = me->home.top;
    me->elsewhere.top = NULL;
    mutator_unregister(me);
}

static void create_exit_key(void) { exit_key = system_thread_key(thread_will_end); }

void mutators_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_exit_key);
}

size_t mutator_count(void) { return load_relaxed(&live_count); }

// The others' records may be in mid-change, so they are not used again.
void mutators_reset_after_fork(void) {
    Mutator *me = this_mutator;
    for (Mutator *each = all_mutators; each; each = each->next)
        if (each != me && each->status) roots_remove_owned(each);
    if (solitary_mutator != me) solitary_mutator = NULL;
    all_mutators = me;
    me->next = spare_mutators = NULL;
    me->thread_id = gettid();
    me->marker.stack->count = me->remembered->count = 0;
    live_count = 1;
}

void mutator_visit_roots(Mutator *mutator, RangeVisitor *visit, void *context) {
    Stack home = mutator->home, other = mutator->elsewhere;
    if (home.bottom < mutator->deepest_scan) mutator->deepest_scan = home.bottom;
    visit(context, home.bottom, home.top - home.bottom);
    visit(context, mutator->torn.words, sizeof mutator->torn.words);
    visit(context, mutator->results.words, sizeof mutator->results.words);
    visit(context, &mutator->exposures, sizeof(void *));
    if (!other.top) return;
    visit(context, other.bottom, other.top - other.bottom);
    visit(context, &other.bottom, sizeof other.bottom); // The stack may itself be a block.
}
