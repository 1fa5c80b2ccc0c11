// A pointer may pass through `malloc` memory, an unscanned block or a pipe, if the sender holds it
// until the receiver has it.
#include "support/workload.h"

static int ends[2];
static Cell *_Atomic *slot; // Null for the pipe.
static atomic_int received;

static int rounds(void) { return (int)scaled(150, 5000); }

static Cell *take(void) {
    Cell *list = NULL;
    if (!slot) CHECK(read(ends[0], &list, sizeof list) == sizeof list);
    while (!list && !(list = atomic_exchange(slot, NULL))) usleep(50);
    return list;
}

static void *receive(void *unused) {
    Cell *kept[16] = {0};
    for (int round = 0; round < rounds(); round++) {
        if (kept[round % 16]) check_list(kept[round % 16], KB);
        kept[round % 16] = take();
        received++;
    }
    return unused;
}

NOINLINE static void send_one(int round) {
    Cell *list = new_list(KB), *copy = slot ? NULL : list;
    if (slot)
        *slot = list;
    else
        CHECK(write(ends[1], &copy, sizeof copy) == sizeof copy);
    wait_until(&received, round + 1);
    GC_reachable_here(list);
}

static void send_through(void *memory) {
    slot = memory;
    received = 0;
    pthread_t receiver = start_thread(receive, NULL);
    for (int round = 0; round < rounds(); round++) {
        send_one(round);
        objc_clear_stack(0);
        autumn_gc_collect(AUTUMN_GC_LOCAL);
        make_local_garbage(16 * KB, CELL_SIZE);
    }
    join_thread(receiver);
}

int main(void) {
    CHECK(pipe(ends) == 0);
    pthread_t collector = start_collecting();
    send_through(NULL);
    send_through(calloc(1, sizeof *slot));
    send_through(autumn_gc_allocate_unscanned(sizeof *slot));
    stop_collecting(collector);
}
