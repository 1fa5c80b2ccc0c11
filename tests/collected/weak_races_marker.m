// A weak load that races with marking and clearing gives nil or a whole object, and that object and
// what it holds stay alive for as long as the loader keeps it.
#include "support/racing.h"

enum { THREADS = 3, SLOTS = 512, KEPT = 16 };
static __weak Node *slots[SLOTS];
static Node *kept[THREADS][KEPT];
static Class classes[2];
static _Atomic long made, hits, misses;

static void check_pair(Node *node) {
    if (node) CHECK(is_alive(node, 1) && is_alive(node->next, 2));
}

int main(void) {
    classes[0] = [Node class];
    classes[1] = [Mortal class];
    race_collections(THREADS, ^(int thread, int turn) {
        unsigned index = (unsigned)turn * (2 * thread + 1) % SLOTS;
        Node *loaded = slots[index];
        check_pair(loaded);
        if (loaded) {
            hits++;
        } else {
            misses++;
            slots[index] = new_ring(classes[index % 2], 2);
            made += index % 2 * 2;
        }
        check_pair(kept[thread][turn % KEPT]);
        if (turn % 37 == 0) kept[thread][turn % KEPT] = loaded;
        // Loading keeps an object for a cycle, so some must be left alone for longer.
        if (turn % 64 == 0) usleep(200);
    });
    CHECK(hits > 0 && misses > 0);
    memset(kept, 0, sizeof kept);
    CHECK(deaths() == made);
    for (int i = 0; i < SLOTS; i++) CHECK(slots[i] == nil);
}
