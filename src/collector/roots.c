#include "collector/roots.h"

#include "collector/barrier.h"
#include "collector/collector.h"
#include "collector/crossing.h"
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

static void add(Range range) {
    lock(&roots_lock);
    while (first_empty < range_count && ranges[first_empty].size) first_empty++;
    if (first_empty == range_capacity)
        ranges = must_resize(ranges, (range_capacity = 2 * range_capacity + 16) * sizeof *ranges);
    range_count += first_empty == range_count;
    ranges[first_empty] = range;
    unlock(&roots_lock);
}

static void remove_matching(Range wanted) {
    if (runs_counted()) return;
    lock(&roots_lock);
    for (size_t i = range_count; i--;) {
        const Range *range = &ranges[i];
        bool matches = wanted.owner ? range->owner == wanted.owner
                       : wanted.module
                           ? range->module == wanted.module
                           : !range->owner && range->start >= wanted.start &&
                                 range->start + range->size <= wanted.start + wanted.size;
        if (!matches) continue;
        ranges[i] = (Range){0};
        if (i < first_empty) first_empty = i;
    }
    while (range_count && !ranges[range_count - 1].size) range_count--;
    if (first_empty > range_count) first_empty = range_count;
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
    remove_matching((Range){start, size, NULL, NULL});
}

void autumn_gc_add_thread_local(void *start, size_t size, const void *module) {
    if (runs_counted()) return;
    KEEP_ERRNO;
    add((Range){start, size, this_mutator, module});
}

void autumn_gc_remove_thread_locals(const void *module) {
    remove_matching((Range){.module = module});
}

void roots_remove_owned(const Mutator *owner) { remove_matching((Range){.owner = owner}); }

typedef struct {
    RangeVisitor *visit;
    void *context;
} Scan;

// The dynamic linker unmaps nothing during this call. The library's own data holds no roots.
static int visit_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    const Scan *scan = context;
    uintptr_t constant_until = 0;
    for (size_t i = 0; i < image->dlpi_phnum; i++)
        if (image->dlpi_phdr[i].p_type == PT_GNU_RELRO)
            constant_until =
                image->dlpi_addr + image->dlpi_phdr[i].p_vaddr + image->dlpi_phdr[i].p_memsz;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        uintptr_t start = image->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        if ((uintptr_t)&ranges - start < end - start) continue;
        if (constant_until > start && constant_until <= end) start = constant_until;
        scan->visit(scan->context, (const void *)start, end - start);
    }
    return 0;
}

// A slice at a time, so that no thread waits long for the lock.
static void visit_ranges(RangeVisitor *visit, void *context) {
    enum { SLICE = 16 << 10 };
    for (size_t index = 0, done = 0;;) {
        lock(&roots_lock);
        if (index >= range_count) return unlock(&roots_lock);
        const Range *range = &ranges[index];
        size_t left = range->size > done ? range->size - done : 0;
        size_t slice = SLICE - (uintptr_t)(range->start + done) % sizeof(void *);
        visit(context, range->start + done, left < slice ? left : slice);
        unlock(&roots_lock);
        index += left <= slice;
        done = left <= slice ? 0 : done + slice;
    }
}

void roots_visit(RangeVisitor *visit, void *context) {
    lock(&image_scan_lock);
    dl_iterate_phdr(visit_image, &(Scan){visit, context});
    unlock(&image_scan_lock);
    visit_ranges(visit, context);
}
