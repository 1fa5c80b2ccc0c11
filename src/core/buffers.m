// Buffers, from malloc or from the collector.
#include "core/core.h"

FAST_PATH size_t total_size(size_t count, size_t size) {
    static const size_t LARGEST = (size_t)1 << 39;
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total >= LARGEST)
        raise_out_of_memory(count, size);
    return total ? total : 1;
}

void *memory_take(size_t count, size_t size, Contents contents) {
    size_t total = total_size(count, size);
    void *buffer = !collecting            ? malloc(total)
                   : contents == POINTERS ? autumn_gc_allocate(total)
                                          : autumn_gc_allocate_unscanned(total);
    if (!buffer) raise_out_of_memory(count, size);
    return buffer;
}

void *memory_take_blank(size_t size) {
    void *buffer = collecting ? autumn_gc_allocate_uninitialized(total_size(size, 1)) : NULL;
    if (collecting && !buffer) raise_out_of_memory(size, 1);
    return buffer ?: memory_take(size, 1, BYTES);
}

void *memory_resize(void *old, size_t used, size_t count, size_t size, Contents contents) {
    if (!collecting) {
        void *buffer = realloc(old, total_size(count, size));
        if (!buffer) raise_out_of_memory(count, size);
        return buffer;
    }
    void *buffer = memory_take(count, size, contents);
    if (contents == BYTES)
        autumn_plain_move(buffer, old, used);
    else if (used)
        memcpy(buffer, old, used);
    return buffer;
}
