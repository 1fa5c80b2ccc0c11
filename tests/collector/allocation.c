// Blocks of every size are zeroed, aligned and apart, also when their memory is used again.
#include "collect.h"

static void check_size(void *(*allocate)(size_t), size_t size) {
    unsigned char *blocks[3];
    for (unsigned i = 0; i < 3; i++) {
        blocks[i] = allocate(size);
        CHECK(blocks[i] != NULL && (uintptr_t)blocks[i] % 16 == 0);
        CHECK(size == 0 || (blocks[i][0] == 0 && memcmp(blocks[i], blocks[i] + 1, size - 1) == 0));
        write_pattern(blocks[i], size, i);
    }
    CHECK(blocks[0] != blocks[1] && blocks[1] != blocks[2]);
    for (unsigned i = 0; i < 3; i++) CHECK(holds_pattern(blocks[i], size, i));
    make_shared(blocks[0]);
}

int main(void) {
    for (int round = 0; round < 3; round++) {
        for (size_t size = 0; size < MB / LIGHTENING; size += 1 + size / 8) {
            check_size(autumn_gc_allocate, size);
            check_size(autumn_gc_allocate_unscanned, size);
        }
        autumn_gc_collect(AUTUMN_GC_FULL);
    }
}
