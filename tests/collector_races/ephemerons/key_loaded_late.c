// A weak load of the key comes after the thread's last meeting, but before the close.
#include "entry.h"

int main(void) {
    run_and_wipe(make_entry);
    Gate *gate = go_on_until_met(start_cycle_until(BEFORE_CLEARING_LINKS));
    void *volatile key = key_at(table, 0);
    finish_cycle(gate);
    CHECK(is_intact(key, SEED));
    CHECK(is_value(value_at(table, 0), SEED));
}
