#include "heap/window.h"

#include "heap/pages.h"
#include "os/own_memory.h"
#include "os/system.h"

#include <string.h>

// Huge pages would save a tenth of the time, but the first touch of one can take milliseconds.
enum { GROWTH = 4 << 20 };

typedef struct {
    char *start;
    size_t size;
} Gap;

WindowExtent window;
static bool (*cover_range)(uintptr_t start, size_t size);
// In order of address, and never adjacent.
static Gap *gaps;
static size_t gap_count, gap_capacity;

void window_open(bool (*cover)(uintptr_t start, size_t size)) {
    cover_range = cover;
    window.start = WINDOW_START + system_random() % (WINDOW_SIZE / 4 / GROWTH) * GROWTH;
}

static void remove_gap(size_t index) {
    memmove(gaps + index, gaps + index + 1, (--gap_count - index) * sizeof *gaps);
}

static void add_gap(char *start, size_t size) {
    size_t index = gap_count;
    while (index && gaps[index - 1].start > start) index--;
    if (index < gap_count && gaps[index].start == start + size) {
        size += gaps[index].size;
        remove_gap(index);
    }
    if (index && gaps[index - 1].start + gaps[index - 1].size == start) {
        gaps[index - 1].size += size;
        return;
    }
    if (gap_count == gap_capacity)
        gaps = must_resize(gaps, (gap_capacity = 2 * gap_capacity + 8) * sizeof *gaps);
    memmove(gaps + index + 1, gaps + index, (gap_count++ - index) * sizeof *gaps);
    gaps[index] = (Gap){start, size};
}

static bool grow(size_t size) {
    uintptr_t end = window.start + window.size;
    size = round_up(size, GROWTH);
    if (!is_in_window(end + size) || !system_map_at((void *)end, size)) return false;
    if (!cover_range(end, size)) return system_unmap((void *)end, size), false;

    store_release(&window.size, window.size + size);
    add_gap((char *)end, size);
    return true;
}

// Some AArch64 kernels give a process only 39 or 42 bits.
static void check_address_space(void) {
    if (system_refuses_address((void *)window.start))
        fatal(
            "the collector cannot have its addresses, from %p on: they are in use, or this kernel "
            "gives a process fewer than %d bits of address. Counted programs need no such range",
            (void *)window.start, 64 - __builtin_clzl(WINDOW_START));
}

char *window_take(size_t size) {
    ASSERT(load_relaxed(&page_lock.held));
    // The window's own address lingers in registers, and would keep the first block alive.
    if (!window.size && grow(GROWTH)) gap_count = 0;
    if (!window.size) check_address_space();
    size_t index = 0;
    while (index < gap_count && gaps[index].size < size) index++;
    if (index == gap_count) {
        if (!grow(size)) return NULL;
        index = gap_count - 1;
    }
    char *start = gaps[index].start;
    gaps[index].start += size;
    if (!(gaps[index].size -= size)) remove_gap(index);
    return start;
}

void window_give_back(char *start, size_t size) {
    ASSERT(load_relaxed(&page_lock.held));
    system_zero(start, size);
    add_gap(start, size);
}
