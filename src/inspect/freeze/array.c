#include "inspect/freeze/array.h"

#include "heap/span.h"
#include "inspect/graph.h"

#include <sys/mman.h>

bool array_try_reserve(Array *array, size_t bytes) {
    if (bytes <= array->bytes) return true;
    bytes = round_up(greater(bytes, array->bytes + array->bytes / 2), UNIT_SIZE);
    void *items = array->items ? mremap(array->items, array->bytes, bytes, MREMAP_MAYMOVE)
                               : mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (items == MAP_FAILED) return false;
    array->items = items;
    array->bytes = bytes;
    return true;
}

void array_reserve(Array *array, size_t bytes) {
    if (!array_try_reserve(array, bytes)) graph_out_of_memory(bytes);
}

void array_free(Array *array) {
    if (array->items) munmap(array->items, array->bytes);
    *array = (Array){0};
}

void *lasting_memory(size_t size) {
    enum { AT_ONCE = 1 << 20 };
    static char *next;
    static size_t left;
    size = round_up(size, HEAP_GRANULE);
    if (size > left) next = graph_array(left = greater(size, AT_ONCE), 1);
    left -= size;
    return (next += size) - size;
}
