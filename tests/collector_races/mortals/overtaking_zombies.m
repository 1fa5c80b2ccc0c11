// Objects become zombies while a cycle is marking the queue in which they wait. It has passed their
// graves, and burying has no barrier, so only its second scan of the roots keeps them.
#include "holder.h"

enum { VICTIMS = 4000 };
static Hidden victims[VICTIMS], classes[VICTIMS];
static Holder *volatile first_in_queue;

static void drop_victims(void) {
    first_in_queue = new_holder();
    for (int i = 0; i < VICTIMS; i++) victims[i] = hide([NSObject new]);
}

static void drop_holders(void) {
    first_in_queue = nil;
    new_holder();
}

static Hidden class_of(int victim) { return hide(*(void *volatile *)reveal(victims[victim])); }

static void note_classes(void) {
    int zombies = 0;
    for (int i = 0; i < VICTIMS; i++)
        zombies += (classes[i] = class_of(i)) != hide([NSObject class]);
    CHECK(zombies > VICTIMS / 2);
}

static void await_start_of(int count) {
    while (started < count) sched_yield();
}

int main(void) {
    // One collection finalizes them, and the next queues them for burial, between two holders.
    run_and_wipe(drop_victims);
    autumn_gc_collect(AUTUMN_GC_FULL);
    run_and_wipe(drop_holders);
    objc_collect(OBJC_FULL_COLLECTION);
    await_start_of(1);

    Gate *gate = start_cycle_until("collector: has visited a packet of a queue");
    allowed = 1;
    await_start_of(2);
    run_and_wipe(note_classes);
    gate_open(go_on_until(gate, BEFORE_THE_END));
    while (autumn_gc_is_collecting()) sched_yield();
    for (int i = 0; i < VICTIMS; i++) CHECK(class_of(i) == classes[i]);
    allowed = 2;
    CHECK(pthread_join(cycle_thread, NULL) == 0);
}
