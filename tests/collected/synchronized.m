// @synchronized excludes other threads, those that wait do not hold up a collection, and an object
// that was locked is still reclaimed.
#include "support/racing.h"

int main(void) {
    Node *shared = [Node new];
    race_collections(3, ^(int thread, int turn) {
        @synchronized(shared) {
            shared->next = new_node([Node class], turn);
            @synchronized(shared) {
                if (turn % 500 == 1) autumn_gc_collect(AUTUMN_GC_YOUNG);
            }
            CHECK(is_alive(shared->next, turn));
        }
    });

    wiping(^{
        for (int i = 0; i < 1000; i++) @synchronized(new_mortal(i)) {
            }
        @synchronized(new_mortal(1)) {
            CHECK(deaths() >= 999);
        }
    });
    deaths();
    CHECK(finalized == 1001);
}
