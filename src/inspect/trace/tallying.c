// A block's first word is only counted as a number. It is taken for a class if it equals one.
#include "inspect/trace/tallying.h"

#include "collector/collector.h"
#include "collector/units.h"
#include "heap/pages.h"
#include "inspect/freeze/stuck.h"
#include "objects/header.h"

#include <stdio.h>

typedef struct {
    uint64_t count, bytes;
} Sum;

typedef struct {
    Array memory;
    Table by_class;
    Sum by_kind[KIND_COUNT];
} Sums;

// Under the runtime lock. The table is too large to grow, which would call malloc.
static bool list_classes(Sums *sums) {
    size_t count = 0, capacity = 4;
    for (Class cls = Nil; (cls = class_next(Nil, cls));) count += !class_is(cls, CLASS_META);
    while (capacity < 2 * count) capacity *= 2;
    if (!array_try_reserve(&sums->memory, capacity * sizeof(TableEntry) + count * sizeof(Sum)))
        return false;
    sums->by_class = (Table){sums->memory.items, capacity, 0};
    Sum *next = (Sum *)(sums->by_class.entries + capacity);
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (!class_is(cls, CLASS_META)) table_add(&sums->by_class, (uintptr_t)cls, next++);
    return true;
}

static void add_to(Sum *sum, size_t bytes) {
    sum->count++;
    sum->bytes += bytes;
}

static void add_block(Sums *sums, uintptr_t first_word, size_t bytes) {
    Sum *sum = table_get(&sums->by_class, (const void *)first_word);
    if (sum) add_to(sum, bytes);
}

// Under the page lock, which keeps the span's memory mapped. A block in a bin has the header of a
// freed object, or has never been one.
static size_t read_span(const Span *span, uintptr_t *words, size_t *stride) {
    size_t count = 0;
    bool is_in_use = mapped_span_at(span->start) == span;
    *stride = span->stride;
    for (size_t i = 0; is_in_use && i < span->capacity; i++) {
        id object = (id)(span->first_block + i * span->stride);
        if (load_relaxed(&span->free_bits[i / 64]) >> i % 64 & 1) continue;
        Header header = header_snapshot(object);
        words[count] = (uintptr_t)load_relaxed(&object->isa);
        count += words[count] && !(header.shared & SHARED_DEALLOCATING);
    }
    return count;
}

// Descriptors and the address map stay readable, so the search needs no lock. A span that it finds
// may have moved by the time that it is read.
static bool add_counted(Sums *sums) {
    uintptr_t words[MOST_BLOCKS_IN_SPAN] = {0};
    Span passed = {0};
    for (const Span *span; (span = pages_next_span(&passed));) {
        uintptr_t end =
            (uintptr_t)load_relaxed(&span->start) + load_relaxed(&span->units) * UNIT_SIZE;
        if (!lock_unless_stuck(&page_lock)) return false;
        size_t stride = 0,
               count = end > (uintptr_t)passed.start ? read_span(span, words, &stride) : 0;
        unlock(&page_lock);
        for (size_t i = 0; i < count; i++) add_block(sums, words[i], stride);
        passed.start = (char *)greater(end, (uintptr_t)passed.start + UNIT_SIZE);
    }
    return true;
}

static void add_collected(void *context, const Unit *unit, uintptr_t block, uint8_t state) {
    (void)state;
    Sums *sums = context;
    if (unit->kind == KIND_OBJECT)
        add_block(sums, load_relaxed((const uintptr_t *)block), block_size(unit));
    else
        add_to(&sums->by_kind[unit->kind], block_size(unit));
}

static void add_row(Array *rows, const char *name, const Sum *sum) {
    if (!sum || !sum->count || !array_try_reserve(rows, (rows->count + 1) * sizeof(CensusRow)))
        return;
    CensusRow *row = array_extend(rows, 1, sizeof *row);
    *row = (CensusRow){sum->count, sum->bytes, ""};
    snprintf(row->name, sizeof row->name, "%s", name);
}

static void close_sums(Sums *sums) { array_free(&sums->memory); }

const char *tally_classes(Array *rows) {
    static bool has_complained;
    if (has_checker() && !collector_is_on() && !exchange(&has_complained, true))
        inform("cannot count objects by class: %s", checker_refusal());
    AT_SCOPE_END(close_sums) Sums sums = {0};
    if (!lock_unless_stuck(&runtime_lock)) return LOCK_IS_STUCK;
    bool has_memory = list_classes(&sums);
    unlock(&runtime_lock);
    if (!has_memory) return "out of memory";
    if (collector_is_on())
        units_visit_shared(add_collected, &sums);
    else if (!add_counted(&sums))
        return LOCK_IS_STUCK;
    if (!lock_unless_stuck(&runtime_lock)) return LOCK_IS_STUCK;
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        add_row(rows, cls->name, table_get(&sums.by_class, cls));
    add_row(rows, "collected block", &sums.by_kind[KIND_SCANNED]);
    add_row(rows, "unscanned block", &sums.by_kind[KIND_UNSCANNED]);
    unlock(&runtime_lock);
    return NULL;
}
