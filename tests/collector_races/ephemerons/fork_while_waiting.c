// A value waits for its key when the process forks. In the child, only the table keeps it.
#include "entry.h"

static void *volatile key;
static Watch *value_watch;

static void hold_key(void) { CHECK((key = key_at(table, 0)) != NULL); }

static void check_value(void) { CHECK(is_value(value_at(table, 0), SEED)); }

static void watch_value(void) { value_watch = watch(*value_slot(table, 0)); }

static void keep_entry(void) {
    CHECK(!autumn_gc_is_collecting());
    run_and_wipe(hold_key);
    collect_and_overwrite();
    run_and_wipe(check_value);
}

static void remove_entry(void) {
    run_and_wipe(hold_key);
    *value_slot(table, 0) = NULL;
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(has_died(value_watch));
}

static void check_child(void (*body)(void)) {
    Outcome outcome = run_in_child(body);
    fputs(outcome.errors, stderr);
    CHECK(outcome.status == 0);
}

int main(void) {
    run_and_wipe(make_entry);
    run_and_wipe(watch_value);
    Gate *gate = start_cycle_until(BEFORE_A_ROUND);
    CHECK(autumn_gc_is_collecting());
    check_child(keep_entry);
    check_child(remove_entry);
    gate = go_on_until(gate, HAS_CLOSED);
    check_child(keep_entry);
    check_child(remove_entry);
    finish_cycle(gate);
    CHECK(key_at(table, 0) == NULL && has_died(value_watch));
}
