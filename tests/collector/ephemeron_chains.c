// Each value holds the next entry's key. In whatever order the entries lie, one cycle follows the
// whole chain in linear time, and one frees it.
#include "ephemerons.h"

#include <time.h>

enum { LENGTH = 200 * 1000 / LIGHTENING };
typedef enum { FORWARD, REVERSE, SHUFFLED } Order;

static Pairs tables[2];
static size_t table_count, *places;
static void *volatile first_key;

static void choose_places(Order order) {
    unsigned seed = 1;
    for (size_t i = 0; i < LENGTH; i++) {
        size_t other = order == SHUFFLED ? rand_r(&seed) % (i + 1) : i;
        places[i] = places[other];
        places[other] = order == REVERSE ? LENGTH - 1 - i : i;
    }
}

static Pairs table_of(size_t link) { return tables[places[link] % table_count]; }

static size_t index_of(size_t link) { return places[link] / table_count; }

// With no cycle meanwhile nothing is remembered, so a young cycle has to follow the chain too.
static void make_chain(void) {
    autumn_gc_disable();
    for (size_t i = 0; i < table_count; i++) tables[i] = new_pairs(LENGTH / table_count);
    void *key = first_key = autumn_gc_allocate(1);
    for (size_t link = 0; link < LENGTH; link++) {
        void *next = link % 2 ? autumn_gc_allocate(1) : autumn_gc_allocate_unscanned(1);
        set_pair(table_of(link), index_of(link), key, new_value(link, next));
        key = next;
    }
    autumn_gc_enable();
}

static void check_chain(void) {
    void *key = first_key;
    for (size_t link = 0; link < LENGTH; link++) {
        const Value *value = value_at(table_of(link), index_of(link));
        CHECK(is_value(value, link) && key_at(table_of(link), index_of(link)) == key);
        key = value->referent;
    }
}

// A pass over the table for each link would be 20 billion steps.
static void collect_quickly(autumn_gc_collection kind) {
    enum { MOST_SECONDS = 3 };
    clock_t start = clock();
    autumn_gc_collect(kind);
    CHECK(clock() - start < MOST_SECONDS * CLOCKS_PER_SEC);
    overwrite_freed_memory();
}

int main(void) {
    CHECK((places = calloc(LENGTH, sizeof *places)) != NULL);
    for (table_count = 1; table_count <= 2; table_count++)
        for (Order order = FORWARD; order <= SHUFFLED; order++) {
            choose_places(order);
            run_and_wipe(make_chain);
            collect_quickly(AUTUMN_GC_YOUNG);
            collect_quickly(AUTUMN_GC_FULL);
            run_and_wipe(check_chain);
            first_key = NULL;
            collect_quickly(AUTUMN_GC_FULL);
            for (size_t link = 0; link < LENGTH; link++)
                CHECK(key_at(table_of(link), index_of(link)) == NULL);
        }
}
