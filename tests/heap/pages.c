// Memory goes back to the system, whichever thread frees it and whether or not its maker lives.
#include "heap/pages.h"
#include "heap/heap.h"
#include "unit.h"

#include <pthread.h>

enum { BLOCKS = 500000, SIZE = 56 };
static void *blocks[BLOCKS];

static void *allocate_all(void *unused) {
    for (int i = 0; i < BLOCKS; i++) blocks[i] = heap_allocate(SIZE, 1);
    return NULL;
}

static void *free_all(void *unused) {
    for (int i = 0; i < BLOCKS; i++) heap_free(span_at(blocks[i]), blocks[i]);
    return NULL;
}

static void on_a_thread(void *(*body)(void *)) {
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, body, NULL), 0);
    pthread_join(thread, NULL);
}

static void exited_threads_keep_nothing(void **state) {
    on_a_thread(allocate_all);
    size_t needed = (size_t)BLOCKS * (SIZE + HEAP_HEADER);
    assert_in_range(pages_bytes_in_use(), needed, needed + needed / 50);
    on_a_thread(free_all);
    assert_int_equal(pages_bytes_in_use(), 0);
    assert_true(pages_bytes_idle() <= 1 << 20);
}

// Pages that were just returned and then needed again are kept the next time.
static void a_repeating_pattern_keeps_its_pages(void **state) {
    for (int round = 0; round < 3; round++) {
        on_a_thread(allocate_all);
        on_a_thread(free_all);
    }
    assert_true(pages_bytes_idle() >= (size_t)BLOCKS * SIZE / 2);
}

static void a_repeated_huge_block_is_reused_and_zeroed(void **state) {
    enum { HUGE = 5 << 20 };
    char *last = NULL;
    for (int round = 0; round < 4; round++) {
        char *block = heap_allocate(HUGE, 1);
        assert_int_equal(block[0] | block[HUGE - 1], 0);
        if (round == 3) assert_ptr_equal(block, last);
        size_t idle = pages_bytes_idle();
        memset(last = block, 1, HUGE);
        heap_free(span_at(block), block);
        if (round == 3) assert_true(pages_bytes_idle() >= idle + HUGE);
    }
}

// More of them than the heap keeps, and of several sizes, so that it splits and drops some.
static void several_huge_blocks_are_reused_and_zeroed(void **state) {
    enum { MOST = 12, KEPT = 3, SMALLEST = 3 << 20 };
    for (int round = 0; round < 8; round++) {
        int count = round < 3 ? MOST : KEPT;
        for (int i = 0; i < count; i++) {
            size_t size = SMALLEST + (size_t)(i + (round < 3 ? round : 0)) % 3 * (1 << 20);
            char *block = blocks[i] = heap_allocate(size, 1);
            assert_true(block[0] == 0 && memcmp(block, block + 1, size - 1) == 0);
            memset(block, 1, size);
        }
        size_t idle = pages_bytes_idle();
        for (int i = 0; i < count; i++) heap_free(span_at(blocks[i]), blocks[i]);
        assert_true(pages_bytes_idle() <= 64 << 20);
        if (round == 7) assert_true(pages_bytes_idle() >= idle + (size_t)KEPT * SMALLEST);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(exited_threads_keep_nothing),
                                       cmocka_unit_test(a_repeating_pattern_keeps_its_pages),
                                       cmocka_unit_test(a_repeated_huge_block_is_reused_and_zeroed),
                                       cmocka_unit_test(several_huge_blocks_are_reused_and_zeroed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
