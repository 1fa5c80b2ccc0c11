// One marker has found a key white. Before it adds the value to the key's list, another marks and
// scans the key, and finds that list empty.
#include "entry.h"

// A thread that allocates far beyond the heap's goal has to help with the marking.
static void help_to_mark(void) {
    for (int i = 0; i < 8; i++) CHECK(autumn_gc_allocate_unscanned(8 * MB) != NULL);
}

int main(void) {
    run_and_wipe(make_entry);
    Gate *gate = start_cycle_until("collector: has found a white key");
    void *volatile key = key_at(table, 0);
    help_to_mark();
    finish_cycle(gate);
    CHECK(is_intact(key, SEED));
    CHECK(is_value(value_at(table, 0), SEED));
}
