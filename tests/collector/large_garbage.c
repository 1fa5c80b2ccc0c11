// Large blocks count towards collections, and their memory serves blocks of other sizes.
#include "support/workload.h"

int main(void) {
    for (long i = scaled(400, 8000); i > 0; i--) {
        size_t size = 20 * KB + (size_t)i * 7919 * KB % (4 * MB);
        volatile char *block = (i % 2 ? autumn_gc_allocate : autumn_gc_allocate_unscanned)(size);
        CHECK(block != NULL);
        for (size_t offset = 0; offset < size; offset += 4 * KB) CHECK(block[offset]++ == 0);
    }
    fprintf(stderr, "peak of %zu MB\n", peak_memory() / MB);
    CHECK(peak_memory() < 64 * MB);
}
