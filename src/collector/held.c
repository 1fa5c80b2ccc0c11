#include "collector/held.h"

#include "collector/mortals.h"
#include "collector/records.h"

const char *holder_name(Holder holder) {
    static const char *const NAMES[HOLDER_COUNT] = {
        [HELD_BY_COUNT] = "an external count",
        [HELD_AS_DUE] = "a finalizer that is due",
        [HELD_AS_UNCOLLECTABLE] = "an uncollectable block",
        [HELD_FOR_FINALIZER] = "a finalizer's data",
        [HELD_BY_ASSOCIATION] = "an association of an object outside the heap"};
    return NAMES[holder];
}

typedef struct {
    HeldVisitor *visit;
    void *context;
} Search;

static void visit_due(void *context, const void *start, size_t size) {
    const Search *search = context;
    FOR_EACH_WORD(slot, start, size) search->visit(search->context, *slot, HELD_AS_DUE);
}

static void visit_record(void *context, Record *record) {
    HeldVisitor *visit = ((const Search *)context)->visit;
    context = ((const Search *)context)->context;
    if (record->external_count) visit(context, record->block, HELD_BY_COUNT);
    if (record->is_uncollectable) visit(context, record->block, HELD_AS_UNCOLLECTABLE);
    if (record->is_queued) visit(context, record->block, HELD_AS_DUE);
    if (record->finalizer_data)
        visit(context, (uintptr_t)record->finalizer_data, HELD_FOR_FINALIZER);
    for (TableEntry *entry = NULL;
         record->is_immortal && (entry = table_next(&record->dependents, entry));)
        visit(context, (uintptr_t)entry->value, HELD_BY_ASSOCIATION);
}

void held_visit(HeldVisitor *visit, void *context) {
    records_visit(visit_record, &(Search){visit, context});
    mortals_visit_due(visit_due, &(Search){visit, context});
}
