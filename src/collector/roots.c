#include "collector/roots.h"

#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"
#include "os/own_data.h"
#include "os/own_memory.h"
#include "os/system.h"

#include <autumn/gc.h>
#include <link.h>

// A removed range leaves an empty entry, so that a scan in progress misses none of the others.
typedef struct {
    char *start;
    size_t size;
    const Mutator *owner; // These two for a thread-local variable.
    const void *module;
} Range;

Lock roots_lock, image_scan_lock;
static Range *ranges;
static size_t range_count, range_capacity, first_empty;
// The indexes of the ranges that the program has added, in order of their starts.
static uint32_t *added;
static size_t added_count;

// How many added ranges start before an address.
static size_t rank_of(const char *address) {
    size_t low = 0, high = added_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ranges[added[middle]].start < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add(Range range) {
    if (!range.size) return;
    lock(&roots_lock);
    while (first_empty < range_count && ranges[first_empty].size) first_empty++;
    if (first_empty == range_capacity) {
        range_capacity = 2 * range_capacity + 16;
        ranges = must_resize(ranges, range_capacity * sizeof *ranges);
        added = must_resize(added, range_capacity * sizeof *added);
    }
    range_count += first_empty == range_count;
    ranges[first_empty] = range;
    if (!range.owner) {
        size_t rank = rank_of(range.start);
        memmove(added + rank + 1, added + rank, (added_count++ - rank) * sizeof *added);
        added[rank] = first_empty;
    }
    unlock(&roots_lock);
}

static void remove_at(size_t index) {
    ranges[index] = (Range){0};
    while (range_count && !ranges[range_count - 1].size) range_count--;
    first_empty = smaller(first_empty, smaller(index, range_count));
}

// Those of a thread, or else those of a module.
static void remove_thread_locals(const Mutator *owner, const void *module) {
    if (runs_counted()) return;
    lock(&roots_lock);
    for (size_t i = 0; i < range_count; i++)
        if (ranges[i].owner && (owner ? ranges[i].owner == owner : ranges[i].module == module))
            remove_at(i);
    unlock(&roots_lock);
}

void autumn_gc_add_roots(void *start, size_t size) {
    if (!collector_is_on()) return;
    VISIT_FOR_SCOPE;
    barrier_escape(this_mutator, (uintptr_t)start);
    add((Range){start, size, NULL, NULL});
    autumn_gc_did_write(start, size); // The roots may have been scanned already.
}

void autumn_gc_remove_roots(void *start, size_t size) {
    if (runs_counted()) return;
    const char *end = (char *)start + size;
    lock(&roots_lock);
    size_t kept = rank_of(start), rank = kept;
    for (; rank < added_count && ranges[added[rank]].start < end; rank++) {
        const Range *range = &ranges[added[rank]];
        if (range->start + range->size <= end)
            remove_at(added[rank]);
        else
            added[kept++] = added[rank];
    }
    if (kept != rank) memmove(added + kept, added + rank, (added_count - rank) * sizeof *added);
    added_count -= rank - kept;
    unlock(&roots_lock);
}

void autumn_gc_add_thread_local(void *start, size_t size, const void *module) {
    if (runs_counted()) return;
    KEEP_ERRNO;
    add((Range){start, size, this_mutator, module});
}

void autumn_gc_remove_thread_locals(const void *module) { remove_thread_locals(NULL, module); }

void roots_remove_owned(const Mutator *owner) { remove_thread_locals(owner, NULL); }

typedef struct {
    RangeVisitor *visit;
    void *context;
} Scan;

static void visit_data(void *context, uintptr_t start, uintptr_t end, bool is_runtimes) {
    const Scan *scan = context;
    if (!is_runtimes) scan->visit(scan->context, (const void *)start, end - start);
}

// The dynamic linker unmaps nothing during this call.
static int visit_image(struct dl_phdr_info *image, size_t size, void *scan) {
    (void)size;
    uintptr_t constant_until = 0;
    for (size_t i = 0; i < image->dlpi_phnum; i++)
        if (image->dlpi_phdr[i].p_type == PT_GNU_RELRO)
            constant_until =
                image->dlpi_addr + image->dlpi_phdr[i].p_vaddr + image->dlpi_phdr[i].p_memsz;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        uintptr_t start = image->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        if (constant_until > start && constant_until <= end) start = constant_until;
        own_data_split(start, end, visit_data, scan);
    }
    return 0;
}

// A slice at a time, so that no thread waits long for the lock.
void roots_visit_ranges(RangeVisitor *visit, void *context) {
    enum { SLICE = 16 << 10 };
    for (size_t index = 0, done = 0;;) {
        lock(&roots_lock);
        if (index >= range_count) return unlock(&roots_lock);
        const Range *range = &ranges[index];
        size_t left = range->size > done ? range->size - done : 0;
        size_t slice = SLICE - (uintptr_t)(range->start + done) % sizeof(void *);
        visit(context, range->start + done, smaller(left, slice));
        unlock(&roots_lock);
        index += left <= slice;
        done = left <= slice ? 0 : done + slice;
    }
}

void roots_visit(RangeVisitor *visit, void *context) {
    lock(&image_scan_lock);
    dl_iterate_phdr(visit_image, &(Scan){visit, context});
    unlock(&image_scan_lock);
    roots_visit_ranges(visit, context);
}
