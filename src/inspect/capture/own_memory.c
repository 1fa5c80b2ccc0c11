#include "inspect/capture/own_memory.h"

#include "collector/collector.h"
#include "collector/mappings.h"
#include "collector/mutator.h"
#include "collector/units.h"
#include "heap/heap.h"
#include "heap/pages.h"
#include "inspect/capture/pointer_map.h"
#include "objects/weak_cell.h"

static Table records;

static void claim(const void *start, size_t size) {
    regions_claim((Extent){(uintptr_t)start, (uintptr_t)start + size});
}

static void note(const void *record) {
    if (record) pointer_map_put(&records, record, record);
}

static void find_collectors(void) {
    claim((const void *)WINDOW_START, DIRTY_TABLE + WINDOW_UNITS - WINDOW_START);
    mappings_visit(claim);
    for (const Mutator *each = all_mutators; each; each = each->next)
        claim(each->unpublished.base,
              (each->unpublished.limit - each->unpublished.base) * sizeof(uintptr_t));
}

void own_memory_find(const Freeze *freeze) {
    claim(freeze->threads.list.items, freeze->threads.list.bytes);
    claim(freeze->images.items, freeze->images.bytes);
    claim(freeze->stacks.items, freeze->stacks.bytes);
    pages_visit_own(claim, note);
    if (collector_is_on()) find_collectors();
    for (const ThreadCache *cache = all_thread_caches; cache; cache = cache->next)
        for (const Bin *bin = cache->bins; bin < cache->bins + SIZE_CLASS_COUNT; bin++)
            note((const void *)bin->base);
    for (const Local *each = all_locals; each; each = each->next)
        note((const void *)each->pool_base);
    cells_visit_batches(note);
}

bool own_memory_includes(Extent block) { return table_get(&records, (void *)block.start); }
