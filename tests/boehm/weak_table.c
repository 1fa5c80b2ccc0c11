// Under the allocation lock a hidden link is either null or good, while other threads collect.
#include "support/boehm.h"

#include <stdatomic.h>

enum { ENTRIES = 64, KEPT = 8 };
static atomic_bool is_over;

static void *GC_CALLBACK read_entry(void *entry) {
    GC_hidden_pointer hidden = *(volatile GC_hidden_pointer *)entry;
    for (volatile int i = 0; i < 200; i++) continue;
    return hidden ? GC_REVEAL_POINTER(hidden) : NULL;
}

static void *use_table(void *unused) {
    GC_hidden_pointer *table = GC_MALLOC(ENTRIES * sizeof *table);
    void *kept[KEPT] = {0};
    unsigned seeds[KEPT] = {0}, state = 1;
    for (long hits = 0, misses = 0; hits < 1000 || misses < scaled(2000, 200000);) {
        unsigned i = rand_r(&state) % ENTRIES, j = rand_r(&state) % KEPT;
        void *block = GC_call_with_alloc_lock(read_entry, &table[i]);
        if (block) {
            hits++;
        } else {
            misses++;
            table[i] = GC_HIDE_POINTER(block = new_block(i));
            CHECK(GC_general_register_disappearing_link((void **)&table[i], block) == GC_SUCCESS);
        }
        CHECK(is_intact(block, i) && (!kept[j] || is_intact(kept[j], seeds[j])));
        kept[j] = block;
        seeds[j] = i;
        if (i == 0) usleep(100);
    }
    return unused;
}

static void *collect_until_over(void *unused) {
    for (; !is_over; usleep(500)) GC_gcollect();
    return unused;
}

int main(void) {
    GC_INIT();
    alarm(110);
    pthread_t collector = start_thread(collect_until_over, NULL);
    pthread_t other = start_thread(use_table, NULL);
    use_table(NULL);
    join_thread(other);
    is_over = true;
    join_thread(collector);
}
