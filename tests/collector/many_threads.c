// Thousands of short threads leave no memory behind, and their blocks outlive them.
#include "support/workload.h"

static void *work(void *unused) {
    (void)unused;
    for (size_t size = 8; size < 256; size += 16) make_local_garbage(2 * KB, size);
    return new_list(KB);
}

int main(void) {
    enum { AT_ONCE = 8 };
    for (long round = scaled(250, 10000); round > 0; round--) {
        pthread_t threads[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++) threads[i] = start_thread(work, NULL);
        for (int i = 0; i < AT_ONCE; i++) check_list(join_thread(threads[i]), KB);
    }
    printf("peak of %zu MB\n", peak_memory() / MB);
    CHECK(statistics().threads == 1 && peak_memory() < 48 * MB);
}
