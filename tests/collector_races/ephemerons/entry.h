// One entry, whose key only the table's weak reference leads to.
#pragma once

#include "../support/cycles.h"
#include "ephemerons.h"

static Pairs table;

static void make_entry(void) {
    table = new_pairs(1);
    void *key = new_sample(SEED);
    set_pair(table, 0, key, new_value(SEED, key));
}
