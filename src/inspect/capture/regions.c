#include "inspect/capture/regions.h"

#include "inspect/freeze/freeze.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Array regions;
size_t page_size;
static Array claims;    // Of Extent, in order, and never touching.
static Array unwritten; // Of Extent: the mappings that have no page at all.
static int page_map;

// The index of the first item that ends after an address. Each item starts with an Extent.
static size_t first_ending_after(const Array *array, size_t item_size, uintptr_t address) {
    size_t low = 0, high = array->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (((const Extent *)((const char *)array->items + middle * item_size))->end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Growing the buffer changes the maps, so reading then starts again.
static Array read_maps(void) {
    Array text = {0};
    int file = open("/proc/self/smaps", O_RDONLY);
    for (ssize_t got = 1; got; text.count += got) {
        if (text.count == text.bytes) array_reserve(&text, 4 * text.bytes + 1), text.count = 0;
        got = pread(file, (char *)text.items + text.count, text.bytes - text.count,
                    (off_t)text.count);
        if (got < 0) freeze_fail("/proc/self/smaps cannot be read");
    }
    close(file);
    ((char *)text.items)[text.count] = '\0';
    return text;
}

static RegionKind kind_named(const char *name) {
    if (strcmp(name, "[heap]") == 0) return REGION_BREAK;
    if (strcmp(name, "[stack]") == 0) return REGION_FIRST_STACK;
    return !*name || strncmp(name, "[anon:", strlen("[anon:")) == 0 ? REGION_ANONYMOUS
                                                                    : REGION_FILE;
}

// The line is "START-END rwxp OFFSET DEVICE INODE NAME".
static void add_region(char *line, bool was_written) {
    static uintptr_t guard_end;
    Region region = {.extent.start = strtoul(line, &line, 16)};
    region.extent.end = strtoul(line + 1, &line, 16);
    const char *access = line + 1, *name = access;
    for (int field = 0; field < 4; field++) name += strcspn(name, " "), name += strspn(name, " ");
    region.kind = kind_named(name);
    region.path = name;
    region.may_hold_pointers = access[3] == 'p' && (access[1] == 'w' || region.kind != REGION_FILE);
    region.follows_guard = region.extent.start == guard_end;
    Region *last = regions.count ? (Region *)regions.items + regions.count - 1 : NULL;
    if (access[0] != 'r')
        guard_end = region.extent.end;
    else if (last && last->extent.end == region.extent.start && last->kind == region.kind &&
             last->may_hold_pointers == region.may_hold_pointers && strcmp(last->path, name) == 0)
        last->extent.end = region.extent.end;
    else
        *(Region *)array_extend(&regions, 1, sizeof region) = region;
    if (!was_written) *(Extent *)array_extend(&unwritten, 1, sizeof(Extent)) = region.extent;
}

static bool states_none(const char *line, const char *field) {
    return strncmp(line, field, strlen(field)) == 0 && !strtoul(line + strlen(field), NULL, 10);
}

// Each mapping has a line that starts with a lower-case hexadecimal number, and then its figures.
void regions_read(void) {
    page_size = getpagesize();
    page_map = open("/proc/self/pagemap", O_RDONLY);
    Array text = read_maps();
    char *rest = text.items;
    for (char *line = strsep(&rest, "\n"), *next; *line; line = next) {
        int zeroes = 0;
        while (*(next = strsep(&rest, "\n")) >= 'A' && *next <= 'Z')
            zeroes += states_none(next, "Rss:") + states_none(next, "Swap:") +
                      states_none(next, "Private_Hugetlb:") + states_none(next, "Shared_Hugetlb:");
        add_region(line, zeroes != 4);
    }
    regions_claim((Extent){(uintptr_t)text.items, (uintptr_t)text.items + text.bytes});
}

const Region *region_at(uintptr_t address) {
    size_t index = first_ending_after(&regions, sizeof(Region), address);
    const Region *region = (const Region *)regions.items + index;
    return index < regions.count && region->extent.start <= address ? region : NULL;
}

bool is_readable(const void *start, size_t size) {
    static Extent last;
    for (uintptr_t address = (uintptr_t)start;; size -= last.end - address, address = last.end) {
        if (!extent_holds(last, address)) {
            const Region *region = region_at(address);
            if (!region) return false;
            last = region->extent;
        }
        if (size <= last.end - address) return true;
    }
}

void regions_claim(Extent extent) {
    if (extent.start >= extent.end) return;
    size_t first = first_ending_after(&claims, sizeof extent, extent.start - 1), after = first;
    array_reserve(&claims, (claims.count + 1) * sizeof extent);
    Extent *list = claims.items;
    for (; after < claims.count && list[after].start <= extent.end; after++)
        extent = (Extent){smaller(extent.start, list[after].start),
                          greater(extent.end, list[after].end)};
    memmove(list + first + 1, list + after, (claims.count - after) * sizeof extent);
    list[first] = extent;
    claims.count += first + 1 - after;
}

Extent regions_first_unclaimed(Extent within) {
    while (within.start < within.end) {
        size_t index = first_ending_after(&regions, sizeof(Region), within.start);
        if (index == regions.count) break;
        Extent region = ((const Region *)regions.items)[index].extent;
        Extent part = {greater(within.start, region.start), smaller(within.end, region.end)};
        index = first_ending_after(&claims, sizeof(Extent), part.start);
        if (index == claims.count) return part;
        Extent claim = ((const Extent *)claims.items)[index];
        if (claim.start > part.start) return (Extent){part.start, smaller(part.end, claim.start)};
        within.start = claim.end;
    }
    return (Extent){0, 0};
}

// Where the kernel does not say, every page counts.
static bool is_written(uintptr_t address) {
    enum { AT_ONCE = 4096, IS_PRESENT_OR_SWAPPED_SHIFT = 62 };
    static uint64_t entries[AT_ONCE];
    static size_t first, count;
    size_t page = address / page_size;
    if (page - first >= count) {
        ssize_t got = pread(page_map, entries, sizeof entries, (off_t)(page * sizeof *entries));
        if (got <= 0) return true;
        first = page, count = got / sizeof *entries;
    }
    return entries[page - first] >> IS_PRESENT_OR_SWAPPED_SHIFT;
}

static uintptr_t end_of_run(Extent within, bool written) {
    const Extent *empty = (const Extent *)unwritten.items +
                          first_ending_after(&unwritten, sizeof *empty, within.start);
    while (within.start < within.end) {
        bool is_empty = empty < (const Extent *)unwritten.items + unwritten.count &&
                        extent_holds(*empty, within.start);
        if (written != (!is_empty && is_written(within.start))) break;
        within.start = is_empty ? empty++->end : round_up(within.start + 1, page_size);
    }
    return smaller(within.start, within.end);
}

Extent regions_first_written(Extent within) {
    within.start = end_of_run(within, false);
    return (Extent){within.start, end_of_run(within, true)};
}
