// A stack holds more blocks than the queue does. Among those that it drops are keys for which
// values wait, and tables. Scanning their units again must keep the live entries, and only those.
#include "../support/cycles.h"
#include "ephemerons.h"

enum { ROOTS = 600 * 1000, EVERY = 200, ENTRIES = ROOTS / EVERY };

static Pairs early;
static Watch *lost_values[ENTRIES];

NOINLINE static void *new_key_in_early_table(unsigned index) {
    void *key = new_sample(index);
    set_pair(early, index, key, new_value(index, NULL));
    return key;
}

NOINLINE static void *new_late_table(unsigned index, void *key) {
    Pairs late = new_pairs(2);
    void *lost = new_sample(index);
    set_pair(late, 0, key, new_value(index, NULL));
    set_pair(late, 1, lost, new_value(index, lost));
    lost_values[index] = watch(*value_slot(late, 1));
    return (void *)late.slots;
}

int main(void) {
    void *volatile roots[ROOTS];
    autumn_gc_disable();
    early = new_pairs(ENTRIES);
    for (unsigned i = 0; i < ROOTS; i++)
        roots[i] = i % EVERY == 0   ? new_key_in_early_table(i / EVERY)
                   : i % EVERY == 1 ? new_late_table(i / EVERY, roots[i - 1])
                                    : make_shared(new_box(NULL));
    autumn_gc_enable();
    wipe_dead_frames();
    Gate *gate = gate_at("collector: queue overflows");
    gate_open_when_waiting(gate); // The collector may get there while it has seized this thread.
    cycle_thread = start_thread(run_cycle);
    finish_cycle(gate_await(gate));
    unsigned deaths = 0;
    for (size_t i = 0; i < ENTRIES; i++) {
        CHECK(is_value(value_at(early, i), i));
        CHECK(is_value(value_at((Pairs){roots[i * EVERY + 1], 2}, 0), i));
        deaths += has_died(lost_values[i]);
    }
    CHECK(deaths >= ENTRIES - 2); // A register may hold the last.
}
