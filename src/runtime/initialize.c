// No lock is held while +initialize runs. Until it returns, the class's send cache stays empty, so
// every other thread's send comes here and waits.
#include "runtime/initialize.h"

#include "runtime/methods.h"
#include "runtime/selector.h"

#include <pthread.h>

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

static void wait_for(Class cls) {
    while (!class_is(cls, CLASS_INITIALIZE_RETURNED) && !would_wait_for_self(cls)) {
        Involvement waiting = {cls, pthread_self(), true, NULL};
        uint32_t seen = completions;
        begin(&waiting);
        unlock(&runtime_lock);
        futex_wait(&completions, seen);
        lock(&runtime_lock);
        end(&waiting);
    }
}

// Also runs when +initialize throws; the class then counts as initialised.
static void finish(const Involvement *running) {
    LOCK_RUNTIME_FOR_SCOPE;
    end(running);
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
    if (imp) ((void (*)(Class, SEL))(void *)imp)(cls, selector);
}

void class_initialize_slow(Class cls) {
    class_ensure_linked(cls);
    if (class_is(cls, CLASS_META)) cls = cls->sole_instance;
    Class superclass = cls->superclass;
    if (superclass) class_initialize(superclass);
    lock(&runtime_lock);
    if (class_is(cls, CLASS_INITIALIZE_STARTED)) {
        wait_for(cls);
        unlock(&runtime_lock);
    } else {
        run(cls);
    }
    // A subclass that its superclass's +initialize uses is finished only when that one is.
    if (!class_is(cls, CLASS_INITIALIZE_RETURNED)) return;
    if (superclass && !class_is(superclass, CLASS_INITIALIZED)) return;
    if (!class_is(cls, CLASS_HIDDEN)) class_mark(cls->isa, CLASS_INITIALIZED);
    class_mark(cls, CLASS_INITIALIZED);
}

void objc_send_initialize(id object) {
    if (object && class_of(object)) class_initialize(class_of(object));
}
