// `GC_base`, `GC_size` and `GC_is_heap_ptr` know every block, from any thread.
#include "support/boehm.h"

static size_t size;

static void *check_block(void *start) {
    char *block = start;
    const size_t offsets[] = {0, size / 2, size - 1, size};
    for (int i = 0; i < 4; i++)
        CHECK(GC_base(block + offsets[i]) == block && GC_is_heap_ptr(block + offsets[i]));
    CHECK(GC_size(block) >= size && GC_size(block) <= 2 * size + 32);
    return NULL;
}

int main(void) {
    GC_INIT();
    for (size = 1; size < 4 * MB; size += 1 + size / 2) {
        char *block = size % 2 ? GC_MALLOC(size) : GC_MALLOC_ATOMIC(size);
        check_block(block);
        join_thread(start_thread(check_block, block));
        // All of the size may be used.
        size_t whole = GC_size(block);
        CHECK(GC_base(block + whole - 1) == block);
        write_pattern(block, whole, 1);
        GC_gcollect();
        CHECK(holds_pattern(block, whole, 1));
    }
    void *memory = malloc(16), *const outside[] = {NULL, &size, &memory, memory, (void *)-1};
    for (int i = 0; i < 5; i++) CHECK(!GC_base(outside[i]) && !GC_is_heap_ptr(outside[i]));
    free(memory);
}
