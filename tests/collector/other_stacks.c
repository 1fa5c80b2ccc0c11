// A thread may read pointers from another's variables, and write pointers there.
#include "support/workload.h"

typedef struct {
    Cell *request, *replies[4];
    atomic_int stage;
} Exchange;

enum { ROUNDS = 60 };

NOINLINE static void reply(Exchange *exchange) {
    Cell *request = exchange->request;
    exchange->request = NULL;
    exchange->replies[0] = request;
    exchange->replies[1] = new_list(KB);
    memcpy(exchange->replies + 2, new_forest(32 * KB), 2 * sizeof request);
}

static void lose_local_blocks(void) {
    objc_clear_stack(0);
    autumn_gc_collect(AUTUMN_GC_LOCAL);
    make_local_garbage(256 * KB, CELL_SIZE);
}

static void *serve(void *argument) {
    Exchange *exchange = argument;
    for (int round = 0; round < ROUNDS; round++) {
        wait_until(&exchange->stage, 2 * round + 1);
        reply(exchange);
        lose_local_blocks();
        exchange->stage++;
    }
    return NULL;
}

int main(void) {
    Exchange exchange = {0};
    pthread_t collector = start_collecting(), server = start_thread(serve, &exchange);
    for (int round = 0; round < ROUNDS; round++) {
        exchange.request = new_list(2 * KB);
        exchange.stage++;
        wait_until(&exchange.stage, 2 * round + 2);
        lose_local_blocks();
        check_list(exchange.replies[0], 2 * KB);
        check_list(exchange.replies[1], KB);
        check_forest(exchange.replies + 2, 32 * KB);
    }
    join_thread(server);
    stop_collecting(collector);
}
