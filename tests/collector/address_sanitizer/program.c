#include "../support/workload.h"

enum { BLOCKS = 100 };
static int overflow;

NOINLINE static void fill(void **blocks) {
    for (int i = 0; i < BLOCKS + overflow; i++) blocks[i] = new_sample(i);
}

static void *hold_in_array(void *unused) {
    void *blocks[BLOCKS];
    fill(blocks);
    objc_clear_stack(0);
    collect_and_overwrite();
    for (int i = 0; i < BLOCKS; i++) CHECK(is_intact(blocks[i], i));
    return unused;
}

int main(int count, char **arguments) {
    overflow = count - 1;
    pthread_t collector = start_collecting(), other = start_thread(hold_in_array, NULL);
    hold_in_array(NULL);
    join_thread(other);
    stop_collecting(collector);
}
