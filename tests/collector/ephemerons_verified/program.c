#include "ephemerons.h"

void store_unseen(Hidden slot, Hidden value);

enum { SEED = 3, ENTRIES = 5000 };

static Pairs table;
static void *volatile key;
static bool shares_value;

static void add_entries_that_die(void) {
    for (unsigned i = 0; i < ENTRIES; i++) {
        void *lost = new_sample(i);
        set_pair(table, i, lost, new_value(i, lost));
    }
}

// The values' memory is used again, by local garbage and by shared garbage.
static void leave_values_dangling(void) {
    run_and_wipe(add_entries_that_die);
    collect_and_overwrite();
    for (unsigned i = 0; i < ENTRIES; i++) CHECK(key_at(table, i) == NULL);
    for (unsigned i = 0; i < 20 * ENTRIES; i++) make_shared(new_value(i, NULL));
    collect_and_overwrite();
}

static Hidden hidden_value;

static void make_value(void) {
    void *value = new_value(SEED, NULL);
    hidden_value = hide(shares_value ? make_shared(value) : value);
}

static void lose_value(void) {
    set_pair(table, 0, key = new_sample(SEED), NULL);
    autumn_gc_collect(AUTUMN_GC_FULL);
    printf("%#lx\n", (uintptr_t)value_slot(table, 0));
    run_and_wipe(make_value);
    store_unseen(hide((void *)value_slot(table, 0)), hidden_value);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    table = new_pairs(ENTRIES);
    if (strcmp(arguments[1], "dead") == 0) return leave_values_dangling(), 0;
    shares_value = strcmp(arguments[1], "young") == 0;
    run_and_wipe(lose_value);
    autumn_gc_collect(shares_value ? AUTUMN_GC_YOUNG : AUTUMN_GC_LOCAL);
    CHECK(is_value(value_at(table, 0), SEED));
}
