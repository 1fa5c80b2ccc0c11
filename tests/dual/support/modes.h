// Each program here is built with --dual, and run both as it is and with OBJC_DISABLE_GC=YES.
#pragma once

#include "collect.h"
#include "threading.h"

static inline bool is_counted(void) { return getenv("OBJC_DISABLE_GC") != NULL; }

// A block from whichever allocator the process has.
static inline void *new_block(size_t size) {
    return is_counted() ? calloc(1, size) : autumn_gc_allocate(size);
}

static inline void collect_if_collected(void) {
    if (!is_counted()) collect_and_overwrite();
}

static inline void *call_body(void *body) {
    ((void (*)(void))body)();
    return NULL;
}

// On the first thread, and then on one that has run nothing else.
static inline void run_on_two_threads(void (*body)(void)) {
    CHECK((bool)objc_collectingEnabled() == !is_counted());
    body();
    join_thread(start_thread(call_body, (void *)body));
}
