// Size classes, allocation of every size and alignment, and finding a block from any address.
#include "heap/heap.h"
#include "unit.h"

static void size_classes_fit_tightly(void **state) {
    for (size_t size = 0; size + HEAP_HEADER <= LARGEST_SMALL_STRIDE; size++) {
        unsigned size_class = size_class_for(size, 1);
        assert_in_range(size_class, 1, SIZE_CLASS_COUNT - 1);
        assert_true(size_class_stride(size_class) >= size + HEAP_HEADER);
        assert_true(size_class_stride(size_class - 1) < size + HEAP_HEADER);
    }
    assert_int_equal(size_class_for(LARGEST_SMALL_STRIDE, 1), 0);
}

static void any_address_in_a_block_finds_it(void **state) {
    const size_t sizes[] = {8, 24, 40, 100, 1000, 5000, 16000, 20000, 300000, 5 << 20};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char *blocks[3];
        for (size_t j = 0; j < COUNT_OF(blocks); j++) blocks[j] = heap_allocate(sizes[i], 1);
        char *block = blocks[1], *end = block + heap_usable_size(span_at(block));
        for (char *address = block - HEAP_HEADER; address < end; address += 1 + sizes[i] / 999)
            assert_ptr_equal(heap_block_at(address), block);
        assert_ptr_equal(heap_block_at(end - 1), block);
        assert_ptr_not_equal(heap_block_at(end), block);
        assert_ptr_not_equal(heap_block_at(block - HEAP_HEADER - 1), block);
        for (size_t j = 0; j < COUNT_OF(blocks); j++) heap_free(span_at(blocks[j]), blocks[j]);
        if (!size_class_for(sizes[i], 1)) assert_null(heap_block_at(block));
    }
}

static void other_words_find_nothing(void **state) {
    void *foreign = malloc(64);
    const void *words[] = {NULL, (void *)1, &foreign, foreign, address_map, (void *)UINTPTR_MAX};
    for (size_t i = 0; i < COUNT_OF(words); i++) assert_null(heap_block_at(words[i]));
    free(foreign);
}

static void impossible_sizes_fail(void **state) {
    assert_null(heap_allocate(SIZE_MAX, 1));
    assert_null(heap_allocate(SIZE_MAX / 2, 1));
    assert_null(heap_allocate(8, (size_t)2 * UNIT_SIZE));
}

typedef struct {
    unsigned char *bytes;
    size_t size;
    unsigned char fill;
} Live;

static void check_filled(const Live *live, unsigned char fill) {
    const unsigned char *start = live->bytes - HEAP_HEADER;
    assert_true(start[0] == fill && memcmp(start, start + 1, live->size + HEAP_HEADER - 1) == 0);
}

// Overlapping blocks would spoil each other's fill.
static void blocks_are_zeroed_aligned_and_apart(void **state) {
    static Live lives[2000];
    unsigned seed = 1;
    for (int step = 0; step < 60000; step++) {
        Live *live = &lives[rand_r(&seed) % COUNT_OF(lives)];
        if (live->bytes) {
            check_filled(live, live->fill);
            heap_free(span_at(live->bytes), live->bytes);
        }
        size_t alignment = (size_t)1 << (step % 8 ? 4 : rand_r(&seed) % 17);
        live->size = rand_r(&seed) % (1 << rand_r(&seed) % (step % 64 ? 13 : 23));
        live->bytes = heap_allocate(live->size, alignment);
        assert_non_null(live->bytes);
        assert_int_equal((uintptr_t)live->bytes % alignment, 0);
        assert_ptr_equal(heap_block_at(live->bytes), live->bytes);
        check_filled(live, 0);
        live->fill = 1 + step % 255;
        memset(live->bytes - HEAP_HEADER, live->fill, live->size + HEAP_HEADER);
    }
}

static void each_block_has_its_own_side_word(void **state) {
    void *first = heap_allocate(40, 1), *second = heap_allocate(40, 1);
    assert_null(heap_side_word(span_at(first), first));
    *heap_make_side_word(span_at(first), first) = second;
    assert_ptr_equal(heap_side_word(span_at(first), first), second);
    assert_null(heap_side_word(span_at(second), second));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_classes_fit_tightly),
        cmocka_unit_test(any_address_in_a_block_finds_it),
        cmocka_unit_test(other_words_find_nothing),
        cmocka_unit_test(impossible_sizes_fail),
        cmocka_unit_test(blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(each_block_has_its_own_side_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
