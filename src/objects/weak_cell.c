#include "objects/weak_cell.h"

#include "os/own_memory.h"

enum { BATCH = 128 };

Lock spare_cells_lock;
static List spare_batches; // Each is a chain of BATCH cells.

typedef struct Batch {
    struct Batch *older;
    WeakCell cells[BATCH];
} Batch;
static Batch *newest_batch;

void cells_visit_batches(void (*visit)(const void *block)) {
    for (const Batch *each = newest_batch; each; each = each->older) visit(each);
}

static WeakCell *take_batch(void) {
    lock(&spare_cells_lock);
    WeakCell *cells = spare_batches.count ? spare_batches.items[--spare_batches.count] : NULL;
    unlock(&spare_cells_lock);
    if (cells) return cells;
    Batch *batch = must_allocate(sizeof *batch);
    while (!compare_and_swap(&newest_batch, &batch->older, batch)) continue;
    cells = batch->cells;
    for (size_t i = 0; i + 1 < BATCH; i++) cells[i].next_spare = &cells[i + 1];
    return cells;
}

WeakCell *cell_take(Local *me) {
    if (!me->spare_cell_count) {
        me->spare_cells = take_batch();
        me->spare_cell_count = BATCH;
    }
    WeakCell *cell = me->spare_cells;
    me->spare_cells = cell->next_spare;
    me->spare_cell_count--;
    return cell;
}

static void share_batch(Local *me) {
    WeakCell *first = me->spare_cells;
    for (size_t i = 0; i < BATCH; i++) me->spare_cells = me->spare_cells->next_spare;
    me->spare_cell_count -= BATCH;
    lock(&spare_cells_lock);
    list_add(&spare_batches, first);
    unlock(&spare_cells_lock);
}

void cell_release(WeakCell *cell) {
    // References are added only through a living object, so a sole one stays the sole one.
    if (load_acquire(&cell->references) != 1 && fetch_sub(&cell->references, 1) != 1) return;
    Local *me = local_get();
    cell->next_spare = me->spare_cells;
    me->spare_cells = cell;
    if (++me->spare_cell_count == 2 * BATCH) share_batch(me);
}
