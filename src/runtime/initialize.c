// No lock is held while +initialize runs. Until it returns, the class's send cache stays empty, so
// every other thread's send comes here and waits.
#include "runtime/initialize.h"

#include "os/system.h"
#include "runtime/methods.h"
#include "runtime/selector.h"

#include <pthread.h>

enum { PATIENCE_MILLISECONDS = 1000 };
#define NO_DEADLINE UINT64_MAX

// A thread that is running, or waiting for, a class's +initialize. Lives on that thread's stack.
typedef struct Involvement {
    Class cls;
    pthread_t thread;
    bool is_waiting;
    struct Involvement *next;
} Involvement;

static Involvement *involvements; // Under the runtime lock.
static uint32_t completions;      // What waiters sleep on.

static void begin(Involvement *involvement) {
    involvement->next = involvements;
    involvements = involvement;
}

static void end(const Involvement *involvement) {
    Involvement **link = &involvements;
    while (*link != involvement) link = &(*link)->next;
    *link = involvement->next;
}

void initialize_forget_other_threads(void) {
    for (const Involvement *each = involvements; each; each = each->next)
        if (!pthread_equal(each->thread, pthread_self())) end(each);
}

static pthread_t runner_of(Class cls) {
    for (const Involvement *each = involvements; each; each = each->next)
        if (each->cls == cls && !each->is_waiting) return each->thread;
    fatal("another thread was running +[%s initialize] when this process forked", cls->name);
}

static Class awaited_by(pthread_t thread) {
    for (const Involvement *each = involvements; each; each = each->next)
        if (each->is_waiting && pthread_equal(each->thread, thread) &&
            !class_is(each->cls, CLASS_INITIALIZE_RETURNED))
            return each->cls;
    return Nil;
}

// True when this thread is the runner, and also when two threads initialise each other's classes.
// The second case is then treated like the first, as if one thread had done all the work.
static bool would_wait_for_self(Class cls) {
    for (; cls; cls = awaited_by(runner_of(cls)))
        if (pthread_equal(runner_of(cls), pthread_self())) return true;
    return false;
}

// Returns false if the deadline passed.
static bool wait_for(Class cls, uint64_t deadline) {
    while (!class_is(cls, CLASS_INITIALIZE_RETURNED) && !would_wait_for_self(cls)) {
        if (system_milliseconds() >= deadline) return false;
        Involvement waiting = {cls, pthread_self(), true, NULL};
        uint32_t seen = completions;
        begin(&waiting);
        unlock(&runtime_lock);
        futex_wait(&completions, seen, deadline == NO_DEADLINE ? 0 : PATIENCE_MILLISECONDS / 4);
        lock(&runtime_lock);
        end(&waiting);
    }
    return true;
}

// Whoever uses the class follows its +initialize, and that of each superclass.
static void tell_progress(Class cls) {
    if (cls->superclass) tell_acquire(cls->superclass);
    tell_release(cls);
    tell_release(cls->isa);
}

// Also runs when +initialize throws; the class then counts as initialised.
static void finish(const Involvement *running) {
    LOCK_RUNTIME_FOR_SCOPE;
    end(running);
    tell_progress(running->cls);
    class_mark(running->cls, CLASS_INITIALIZE_RETURNED);
    fetch_add(&completions, 1);
    bool has_waiters = false;
    for (const Involvement *each = involvements; each; each = each->next)
        has_waiters |= each->is_waiting;
    if (has_waiters) futex_wake(&completions, INT_MAX);
}

// Called with the runtime lock, and returns without it.
static void run(Class cls) {
    AT_SCOPE_END(finish) Involvement running = {cls, pthread_self(), false, NULL};
    begin(&running);
    class_mark(cls, CLASS_INITIALIZE_STARTED);
    SEL selector = SELECTOR("initialize");
    Method method = method_search(cls->isa, selector).method;
    IMP imp = method ? method->imp : NULL;
    unlock(&runtime_lock);
    if (cls->superclass) tell_acquire(cls->superclass);
    if (imp) ((void (*)(Class, SEL))(void *)imp)(cls, selector);
}

// Returns false if the deadline passed.
static bool initialize_by(Class cls, uint64_t deadline) {
    if (!cls || class_is(cls, CLASS_INITIALIZED)) return true;
    // A subclass that its superclass's +initialize has used makes other threads wait for that one
    // too. On libobjc2 it does not, and such a method may be waiting for them, so they give up.
    bool has_returned = class_is(cls, CLASS_INITIALIZE_RETURNED) && !class_is(cls, CLASS_HIDDEN);
    bool sets_deadline = has_returned && deadline == NO_DEADLINE;
    Class superclass = cls->superclass;
    bool gave_up = !initialize_by(
        superclass, sets_deadline ? system_milliseconds() + PATIENCE_MILLISECONDS : deadline);
    if (gave_up && !sets_deadline) return false;

    lock(&runtime_lock);
    if (class_is(cls, CLASS_INITIALIZE_STARTED)) {
        bool in_time = wait_for(cls, deadline);
        unlock(&runtime_lock);
        if (!in_time) return false;
    } else {
        run(cls);
    }
    if (!class_is(cls, CLASS_INITIALIZE_RETURNED)) return true;
    if (superclass && !class_is(superclass, CLASS_INITIALIZED) && !gave_up) return true;
    tell_progress(cls);
    if (!class_is(cls, CLASS_HIDDEN)) class_mark(cls->isa, CLASS_INITIALIZED);
    class_mark(cls, CLASS_INITIALIZED);
    return true;
}

void class_initialize_slow(Class cls) {
    class_ensure_linked(cls);
    initialize_by(class_instance_side(cls), NO_DEADLINE);
}

void objc_send_initialize(id object) {
    if (object && class_of(object)) class_initialize(class_of(object));
}
