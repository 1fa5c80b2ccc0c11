// A signal may come between a barrier and its store, where the thread must not be met. So the
// barrier stage calls these in place of the C library's, and every handler runs inside `deliver`.
#include "collector/collector.h"
#include "collector/crossing.h"

#include <signal.h>
#include <stdlib.h>

typedef void Handler(int number, siginfo_t *details, void *context);

static Handler *handlers[NSIG];

static void leave_handler(Mutator *const *interrupted) {
    if (*interrupted) (*interrupted)->is_in_handler = false;
}

static void restore_frame(char *const *before) { first_signal_frame = *before; }

// A handler that takes one argument ignores the other two.
static void deliver(int number, siginfo_t *details, void *context) {
    Mutator *me = this_mutator;
    AT_SCOPE_END(restore_frame) char *const outer_frame = first_signal_frame;
    if (!me) first_signal_frame = __builtin_frame_address(0);
    // Not from the context, which is missing if another handler passes the signal on.
    stack_t stack;
    if (me && sigaltstack(NULL, &stack) == 0)
        me->signal_stack = (Stack){stack.ss_sp, (char *)stack.ss_sp + stack.ss_size};
    bool interrupts =
        me && load_relaxed(&autumn_gc_status.place) == PLACE_RUNNING && !me->is_in_handler;
    AT_SCOPE_END(leave_handler) Mutator *interrupted = interrupts ? me : NULL;
    if (interrupted) interrupted->is_in_handler = true;
    Handler *handler = load_acquire(&handlers[number]);
    handler(number, details, context);
}

static bool needs_wrapping(sighandler_t handler) {
    return !runs_counted() && handler != SIG_DFL && handler != SIG_IGN && handler != SIG_ERR &&
           (void *)handler != (void *)deliver;
}

static Handler *wrap(int number, Handler *handler) {
    store_release(&handlers[number], handler);
    return deliver;
}

OBJC_PUBLIC int autumn_gc_sigaction(int number, const struct sigaction *action,
                                    struct sigaction *former) {
    if (number <= 0 || number >= NSIG) return sigaction(number, action, former);
    Handler *before = load_acquire(&handlers[number]);
    struct sigaction wrapped;
    if (action && needs_wrapping(action->sa_handler)) {
        wrapped = *action;
        wrapped.sa_sigaction = wrap(number, action->sa_sigaction);
        action = &wrapped;
    }
    if (sigaction(number, action, former) != 0) return -1;
    if (former && former->sa_sigaction == deliver) former->sa_sigaction = before;
    return 0;
}

// The C library's function knows the flags, which siginterrupt may have changed.
static sighandler_t install(sighandler_t (*function)(int, sighandler_t), int number,
                            sighandler_t handler) {
    struct sigaction former;
    if (autumn_gc_sigaction(number, NULL, &former) != 0) return SIG_ERR;
    if (needs_wrapping(handler))
        handler = (sighandler_t)(void *)wrap(number, (Handler *)(void *)handler);
    return function(number, handler) == SIG_ERR ? SIG_ERR : former.sa_handler;
}

OBJC_PUBLIC sighandler_t autumn_gc_signal(int number, sighandler_t handler) {
    return install(signal, number, handler);
}

#ifdef __GLIBC__
// What `signal` means in strict ISO C.
OBJC_PUBLIC sighandler_t autumn_gc___sysv_signal(int number, sighandler_t handler) {
    return install(__sysv_signal, number, handler);
}
#endif

static void exit_with(void *status) { exit(*(int *)status); }

// What a handler interrupted will never go on, and exit handlers may wait for other threads.
// So the thread can be met again, unless it was in the middle of the collector's own work.
OBJC_PUBLIC _Noreturn void autumn_gc_exit(int status) {
    Mutator *me = this_mutator;
    if (me && me->is_in_handler && !me->stall_depth && collector_locks_are_free()) {
        if (stack_holds(me->signal_stack, &status)) me->elsewhere.top = me->signal_stack.top;
        me->is_in_handler = false;
    }
    while_away(exit_with, &status);
    __builtin_unreachable();
}
