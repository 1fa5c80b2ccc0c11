// The hash table agrees with a plain array through seeded additions and removals.
#include "os/table.h"
#include "unit.h"

enum { KEYS = 600, STEPS = 200000 };

static void agrees_with_an_array(void **state) {
    static char keys[KEYS];
    bool present[KEYS] = {false};
    Table table = {0};
    unsigned seed = 1, count = 0;
    for (int step = 0; step < STEPS; step++) {
        int key = rand_r(&seed) % KEYS;
        assert_ptr_equal(table_get(&table, &keys[key]), present[key] ? &present[key] : NULL);
        // Long tides, so that the table both grows and shrinks.
        bool wanted = rand_r(&seed) % 100 < (step / 10000 % 2 ? 1 : 90);
        if (wanted && !present[key]) table_add(&table, (uintptr_t)&keys[key], &present[key]);
        if (!wanted && present[key]) table_remove(&table, table_find(&table, &keys[key]));
        count += wanted - present[key];
        present[key] = wanted;
        assert_int_equal(table.count, count);
    }
    assert_true(table.capacity < KEYS);
    void *values[KEYS + 1] = {NULL}, **next = values;
    table_copy_values(&table, values, count);
    assert_null(values[count]);
    for (TableEntry *entry = NULL; (entry = table_next(&table, entry)); count--)
        assert_ptr_equal(*next++, entry->value);
    assert_int_equal(count, 0);
    table_clear(&table);
}

static void hashes_every_byte(void **state) {
    char text[40] = {0};
    for (size_t length = 1; length < sizeof text; length++) {
        text[length - 1] = 'a';
        uintptr_t plain = hash_text(text);
        for (size_t i = 0; i < length; i++) {
            text[i] = 'b';
            assert_int_not_equal(hash_text(text), plain);
            text[i] = 'a';
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_an_array),
                                       cmocka_unit_test(hashes_every_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
