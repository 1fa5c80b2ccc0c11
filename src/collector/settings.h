// The switches of docs/collecting.md.
#pragma once

#include "os/base.h"

enum { MOST_MARKERS = 64, DEFAULT_GROWTH_PERCENT = 60 };

typedef struct {
    bool collects_locally, is_generational, logs, scribbles, verifies;
    bool allocates_one_by_one; // Follows from the others.
    size_t exhaustive_rounds, every;
    size_t markers, markers_for_program; // The second for a cycle that a program thread runs.
    size_t memory_limit;                 // For the whole process.
    // Programs may change these at any time.
    _Atomic size_t threshold, ratio; // Zero leaves it to the pacer.
    _Atomic size_t heap_limit, least_goal;
    _Atomic size_t growth_percent; // How far the heap may exceed what is live.
} Settings;
INTERNAL Settings settings;

void settings_read(void);
