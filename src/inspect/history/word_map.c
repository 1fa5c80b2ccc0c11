#include "inspect/history/word_map.h"

#include "os/system.h"

#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 11 };

static size_t size_for(size_t capacity) {
    return round_up(sizeof(WordTable) + capacity * sizeof(WordEntry), getpagesize());
}

static void put(WordTable *table, WordEntry entry) {
    size_t index = hash_address(entry.key) & table->mask;
    for (; table->entries[index].key; index = (index + 1) & table->mask)
        if (table->entries[index].key == entry.key) return;
    store_relaxed(&table->entries[index].value, entry.value);
    store_release(&table->entries[index].key, entry.key);
    table->count++;
}

// A reader may still be in the old table, which gives its pages back and then looks empty.
static bool grow(WordMap *map) {
    WordTable *old = map->table;
    size_t old_capacity = old ? old->mask + 1 : 0,
           capacity = greater(2 * old_capacity, FIRST_CAPACITY);
    WordTable *fresh = system_map(size_for(capacity), getpagesize());
    if (!fresh) return false;
    fresh->mask = capacity - 1;
    for (size_t i = 0; i < old_capacity; i++)
        if (old->entries[i].key) put(fresh, old->entries[i]);
    store_release(&map->table, fresh);
    if (old) system_zero(old, size_for(old_capacity));
    return true;
}

void word_map_add(WordMap *map, uint64_t key, uint64_t value) {
    bool has_room = map->table && map->table->count < map->table->mask / 2;
    if (has_room || grow(map)) put(map->table, (WordEntry){key, value});
}
