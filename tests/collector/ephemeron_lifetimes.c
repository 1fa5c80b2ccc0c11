// The value of an ephemeron lives while both its table and its key do, and no longer.
#include "ephemerons.h"

enum { SEED = 5, LARGE = 30 * 1000 / LIGHTENING };

static Pairs table;
static void *volatile key;
static Watch *value_watch, *key_watch, *table_watch;
static size_t count, place;
static bool table_is_old, key_is_old, value_holds_table;

static void make_table_and_key(void) {
    table = new_pairs(count);
    for (size_t i = 0; i < 2 * count; i++) CHECK(table.slots[i] == NULL);
    if (table_is_old) autumn_gc_collect(AUTUMN_GC_FULL);
    key = new_sample(SEED);
    if (key_is_old) autumn_gc_collect(AUTUMN_GC_FULL);
}

static void add_entry(void) {
    set_pair(table, place, key, new_value(SEED, value_holds_table ? (void *)table.slots : key));
}

static void inspect_entry(void) {
    CHECK(key_at(table, place) == key && is_value(value_at(table, place), SEED));
    value_watch = watch(value_at(table, place));
    key_watch = watch(key);
    table_watch = watch((void *)table.slots);
}

static void check_entry_survives(void) {
    run_and_wipe(make_table_and_key);
    run_and_wipe(add_entry);
    collect_and_overwrite();
    collect_and_overwrite();
    run_and_wipe(inspect_entry);
}

static bool has_root(const Watch *watched) {
    char name[200];
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    return autumn_gc_find_root(watched->link, name, sizeof name);
}

static void check_value_dies_with_key(void) {
    value_holds_table = false;
    check_entry_survives();
    CHECK(has_root(value_watch));
    key = NULL;
    CHECK(!has_root(value_watch) && !has_root(key_watch));
    CHECK(is_reclaimed(value_watch) && has_died(key_watch) && !has_died(table_watch));
    CHECK(key_at(table, place) == NULL);
}

static void check_value_dies_with_table(void) {
    value_holds_table = true;
    check_entry_survives();
    table.slots = NULL;
    CHECK(!has_root(value_watch));
    CHECK(is_reclaimed(value_watch) && has_died(table_watch) && !has_died(key_watch));
}

static void add_young_entry(void) {
    table = new_pairs(1);
    void *lost = new_sample(SEED);
    set_pair(table, 0, lost, new_value(SEED, lost));
    value_watch = watch(*value_slot(table, 0));
}

static void check_young_entry_dies_young(void) {
    run_and_wipe(add_young_entry);
    autumn_gc_collect(AUTUMN_GC_YOUNG);
    CHECK(has_died(value_watch) && key_at(table, 0) == NULL);
}

static void add_strong_entries(void) {
    static long outside;
    void *keys[] = {NULL, &outside, (void *)(UINTPTR_MAX - 4), new_sample(SEED)};
    table = new_pairs(4);
    for (unsigned i = 0; i < 4; i++) {
        table.slots[i] = keys[i];
        *value_slot(table, i) = new_value(i, NULL);
    }
}

static void check_other_keys_are_strong(void) {
    run_and_wipe(add_strong_entries);
    collect_and_overwrite();
    for (unsigned i = 0; i < 4; i++) CHECK(is_value(*value_slot(table, i), i));
    CHECK(is_intact(table.slots[3], SEED));
}

static void ask_for_too_many(void) { CHECK(autumn_gc_allocate_ephemerons(count) == NULL); }

int main(void) {
    const size_t shapes[][2] = {{1, 0}, {300, 299}, {LARGE, 0}, {LARGE, LARGE - 1}};
    for (size_t shape = 0; shape < 4; shape++)
        for (int age = 0; age < 3; age++) {
            count = shapes[shape][0], place = shapes[shape][1];
            table_is_old = age == 1, key_is_old = age == 2;
            run_and_wipe(check_value_dies_with_key);
            run_and_wipe(check_value_dies_with_table);
        }
    run_and_wipe(check_young_entry_dies_young);
    run_and_wipe(check_other_keys_are_strong);

    CHECK(autumn_gc_allocate_ephemerons(0) != NULL);
    const size_t impossible[] = {(size_t)1 << 40, SIZE_MAX / 16, SIZE_MAX / 16 + 1, SIZE_MAX};
    for (size_t i = 0; i < 4; i++) {
        count = impossible[i];
        check_warns(ask_for_too_many, "impossible size");
    }
}
