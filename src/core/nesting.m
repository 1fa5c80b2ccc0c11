// Keeps a walk through containers within the stack, and out of cycles.
#include "core/core.h"

#include <pthread.h>
#include <unistd.h>

enum { SHALLOW_NESTING = 8, DEEPEST_NESTING = 1000, STACK_FOR_RAISING = 8 << 10 };

static _Thread_local unsigned nesting;

// Zero for the first thread, whose stack grows.
static uintptr_t stack_bottom(void) {
    static _Thread_local bool has_asked;
    static _Thread_local uintptr_t bottom;
    if (has_asked) return bottom;
    has_asked = true;
    pthread_attr_t attributes;
    if (gettid() == getpid() || pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
    void *start;
    pthread_attr_getstack(&attributes, &start, &(size_t){0});
    pthread_attr_destroy(&attributes);
    return bottom = (uintptr_t)start;
}

// A frame on a coroutine's stack is nowhere near the thread's own bottom.
SLOW_PATH static void check_nesting(const char *where) {
    if (nesting == DEEPEST_NESTING)
        raise_error(NSInvalidArgumentException, where,
                    "a container holds itself, or containers are nested more than %d deep",
                    DEEPEST_NESTING);
    if ((uintptr_t)__builtin_frame_address(0) - stack_bottom() < STACK_FOR_RAISING)
        raise_error(NSInvalidArgumentException, where,
                    "a container holds itself, or the thread's stack is too small for containers "
                    "that are nested %u deep",
                    nesting);
}

unsigned nesting_enter(const char *where) {
    if (UNLIKELY(nesting >= SHALLOW_NESTING)) check_nesting(where);
    return nesting++;
}

void nesting_leave(const unsigned *outer) { nesting = *outer; }

// Brent's method: a cycle is found when a container is the ancestor at the last power-of-two depth.
typedef struct {
    uintptr_t ancestor; // Its complement, which keeps nothing alive.
    size_t depth;
} Descent;
static _Thread_local Descent descent;
static _Thread_local bool has_met_cycle;

static void ascend(const Descent *outer) {
    descent = *outer;
    if (!outer->depth) has_met_cycle = false;
}

NSUInteger container_hash(id container, NSUInteger (*hash_contents)(id)) {
    NESTED;
    AT_SCOPE_END(ascend) Descent outer = descent;
    has_met_cycle |= outer.ancestor == ~(uintptr_t)container;
    descent.depth++;
    if (!(descent.depth & outer.depth)) descent.ancestor = ~(uintptr_t)container;
    NSUInteger hash = has_met_cycle ? 0 : hash_contents(container);
    return has_met_cycle ? [container count] : hash;
}
