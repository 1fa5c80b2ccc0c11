// Ephemerons whose keys, values and owners have finalizers.
#include "ephemerons.h"
#include "support/finalizing.h"

static Pairs table;
static id volatile key;

// Keeping the key for its finalizer must not put off the value's.
static void check_value_is_finalized_with_key(void) {
    wiping(^{
        table = new_pairs(1);
        Node *value = new_mortal(2);
        set_pair(table, 0, value->next = key = new_mortal(1), value);
    });
    CHECK(deaths() == 0);
    long before = finalized;
    key = nil;
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(finalized == before + 2 && key_at(table, 0) == NULL && deaths() == 2);
}

static void check_value_is_finalized_with_table(void) {
    wiping(^{
        table = new_pairs(1);
        set_pair(table, 0, key = new_mortal(1), new_mortal(2));
    });
    CHECK(deaths() == 0);
    table.slots = NULL;
    CHECK(deaths() == 1 && is_alive(key, 1));
}

static _Atomic int inspections;

static Pairs new_half_dead_table(void) {
    Pairs pairs = new_pairs(2);
    set_pair(pairs, 0, key, new_value(1, NULL));
    void *lost = new_sample(2);
    set_pair(pairs, 1, lost, new_value(2, lost));
    return pairs;
}

static void inspect_half_dead_table(void *slots) {
    Pairs pairs = {slots, 2};
    overwrite_freed_memory();
    CHECK(is_value(value_at(pairs, 0), 1) && key_at(pairs, 1) == NULL);
    inspections++;
}

static void check_owner_reads_table_in_finalizer(void) {
    wiping(^{
        Scripted *owner = new_scripted(^(Scripted *dying) {
            inspect_half_dead_table(dying->next);
        });
        owner->next = (id)new_half_dead_table().slots;
    });
    CHECK(deaths() == 1 && inspections == 1);
}

static void finalize_table(void *block, void *offset) {
    inspect_half_dead_table((char *)block + (size_t)offset);
}

static void check_table_with_ordered_finalizer(void) {
    wiping(^{
        char *slots = (char *)new_half_dead_table().slots, *block = GC_base(slots);
        GC_register_finalizer(block, finalize_table, (void *)(slots - block), NULL, NULL);
    });
    CHECK(deaths() == 0 && inspections == 2);
}

int main(void) {
    run_and_wipe(check_value_is_finalized_with_key);
    run_and_wipe(check_value_is_finalized_with_table);
    run_and_wipe(check_owner_reads_table_in_finalizer);
    run_and_wipe(check_table_with_ordered_finalizer);
}
