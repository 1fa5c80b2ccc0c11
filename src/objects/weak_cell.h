// All weak slots that refer to one object point at its cell, so clearing them is one store, and a
// slot may be moved with memcpy or abandoned without harm.
//
// A load races with stores to its slot, and so may look at a cell that has been recycled. Cells are
// therefore never freed, and a load checks its slot again afterwards.
#pragma once

#include "objects/local.h"

typedef struct WeakCell {
    id object;           // Changes under the cell's stripe lock. Nil before the object is freed.
    uint32_t token;      // Not zero only while the object lives and is biased to this token.
    uint32_t references; // One for each slot, and one for the object.
    union {
        struct Side *side;
        struct WeakCell *next_spare;
    };
} WeakCell;

// A slot holds nil, an object that needs no count, or a cell's address with this bit set.
#define SLOT_HOLDS_CELL (UINT64_C(1) << 63)

FAST_PATH WeakCell *cell_in(id contents) {
    uintptr_t bits = (uintptr_t)contents;
    return bits & SLOT_HOLDS_CELL && !is_tagged(contents) ? (WeakCell *)(bits ^ SLOT_HOLDS_CELL)
                                                          : NULL;
}

static inline id contents_for(WeakCell *cell) { return (id)((uintptr_t)cell | SLOT_HOLDS_CELL); }

// Its object is nil, and its token is zero.
WeakCell *cell_take(Local *me);
void cell_release(WeakCell *cell);

// For a process in which nothing else runs: each block of cells.
void cells_visit_batches(void (*visit)(const void *block));

INTERNAL Lock spare_cells_lock;
