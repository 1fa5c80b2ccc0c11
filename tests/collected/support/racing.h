// Running threads while collections follow each other without a pause.
#pragma once

#include "../../objects/support/workers.h"
#include "nodes.h"

// Each thread takes steps until the collections are done.
static inline void race_collections(int threads, void (^step)(int thread, int turn)) {
    static _Atomic bool is_over;
    static _Atomic long steps;
    is_over = false;
    in_parallel(threads + 1, ^(int index) {
        if (index < threads) {
            for (int turn = 1; !is_over; turn++, steps++) step(index, turn);
            return;
        }
        for (long i = 0; i < scaled(30, 900); i++) {
            for (long before = steps; steps < before + 20;) sched_yield();
            autumn_gc_collect(i % 3 ? AUTUMN_GC_YOUNG : AUTUMN_GC_FULL);
        }
        is_over = true;
    });
}
