// A block's first word is only counted as a number. It is taken for a class if it equals one.
#include "inspect/trace/tallying.h"

#include "collector/collector.h"
#include "collector/units.h"
#include "heap/pages.h"
#include "objects/header.h"

#include <stdlib.h>

typedef struct {
    uint64_t count, bytes;
} Sum;

typedef struct {
    Table by_first_word;
    uintptr_t last_word;
    Sum *last_sum;
    Sum by_kind[KIND_COUNT];
} Sums;

static void add_to(Sum *sum, size_t bytes) {
    sum->count++;
    sum->bytes += bytes;
}

// The words are disguised, since one may be a pointer that would hide a leak.
static void add_block(Sums *sums, uintptr_t first_word, size_t bytes) {
    if (!sums->last_sum || sums->last_word != first_word) {
        sums->last_word = first_word;
        sums->last_sum = table_get(&sums->by_first_word, (const void *)~first_word);
        if (!sums->last_sum)
            table_add(&sums->by_first_word, ~first_word,
                      sums->last_sum = must_allocate(sizeof(Sum)));
    }
    add_to(sums->last_sum, bytes);
}

// The lock keeps the span's memory mapped. A block in a bin has the header of a freed object, or
// has never been one.
static size_t read_span(const Span *span, uintptr_t *words, size_t *stride) {
    size_t count = 0;
    lock(&page_lock);
    bool is_in_use = mapped_span_at(span->start) == span;
    *stride = span->stride;
    for (size_t i = 0; is_in_use && i < span->capacity; i++) {
        id object = (id)(span->first_block + i * span->stride);
        if (load_relaxed(&span->free_bits[i / 64]) >> i % 64 & 1) continue;
        Header header = header_snapshot(object);
        words[count] = (uintptr_t)load_relaxed(&object->isa);
        count += words[count] && !(header.shared & SHARED_DEALLOCATING);
    }
    unlock(&page_lock);
    return count;
}

// Descriptors and the address map stay readable, so the search needs no lock. A span that it finds
// may have moved by the time that it is read.
static void add_counted(Sums *sums) {
    uintptr_t words[MOST_BLOCKS_IN_SPAN] = {0};
    Span passed = {0};
    for (const Span *span; (span = pages_next_span(&passed));) {
        uintptr_t end =
            (uintptr_t)load_relaxed(&span->start) + load_relaxed(&span->units) * UNIT_SIZE;
        size_t stride = 0,
               count = end > (uintptr_t)passed.start ? read_span(span, words, &stride) : 0;
        for (size_t i = 0; i < count; i++) add_block(sums, words[i], stride);
        passed.start = (char *)greater(end, (uintptr_t)passed.start + UNIT_SIZE);
    }
}

static void add_collected(void *context, const Unit *unit, uintptr_t block, uint8_t state) {
    (void)state;
    Sums *sums = context;
    if (unit->kind == KIND_OBJECT)
        add_block(sums, load_relaxed((const uintptr_t *)block), block_size(unit));
    else
        add_to(&sums->by_kind[unit->kind], block_size(unit));
}

static void visit_sum(CensusVisitor *visit, void *context, const char *name, const Sum *sum) {
    if (sum && sum->count) visit(context, name, sum->count, sum->bytes);
}

void tally_classes(CensusVisitor *visit, void *context) {
    static bool has_complained;
    if (has_checker() && !collector_is_on() && !exchange(&has_complained, true))
        inform("cannot count objects by class: %s", checker_refusal());
    Sums sums = {0};
    collector_is_on() ? units_visit_shared(add_collected, &sums) : add_counted(&sums);
    lock(&runtime_lock);
    for (Class cls = Nil; (cls = class_next(Nil, cls));)
        if (!class_is(cls, CLASS_META))
            visit_sum(visit, context, cls->name,
                      table_get(&sums.by_first_word, (const void *)~(uintptr_t)cls));
    visit_sum(visit, context, "collected block", &sums.by_kind[KIND_SCANNED]);
    visit_sum(visit, context, "unscanned block", &sums.by_kind[KIND_UNSCANNED]);
    unlock(&runtime_lock);
    for (TableEntry *entry = NULL; (entry = table_next(&sums.by_first_word, entry));)
        free(entry->value);
    table_clear(&sums.by_first_word);
}
