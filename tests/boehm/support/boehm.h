// These tests call nothing but `gc.h`. All except `differences.c` state rules of Boehm's collector.
#pragma once

#define GC_THREADS
#include <gc.h>

#include "collect.h"
#include "threading.h"

static inline void *new_block(unsigned seed) {
    return write_pattern(GC_MALLOC(SAMPLE_SIZE), SAMPLE_SIZE, seed);
}

static inline void collect(void) {
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    GC_gcollect();
}

static inline void collect_several_times(void) {
    for (int i = 0; i < 4; i++) {
        collect();
        for (size_t done = 0; done < 512 * KB; done += SAMPLE_SIZE) CHECK(GC_MALLOC(SAMPLE_SIZE));
    }
}

static inline bool is_gone(const Watch *watched) {
    collect_several_times();
    return has_died(watched);
}

// A finalizer whose data is the address of a counter.
static inline void count_call(void *block, void *counter) {
    (void)block;
    ++*(volatile int *)counter;
}
