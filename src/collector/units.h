// The way from any word to the collected block that it points into. Each unit of the window has an
// entry in three flat tables, so that the way takes no lock and few loads.
//
// A block's state is written last, so whoever finds a shared state may trust the entry.
#pragma once

#include "collector/state.h"

typedef enum {
    UNIT_UNUSED,
    UNIT_LARGE,
    UNIT_OWNED,
    // Small blocks that no thread owns.
    UNIT_EMPTY,
    UNIT_ROOMY,
    UNIT_CRUMBLY, // Its free blocks are far apart, and so slow to use.
    UNIT_FULL,
} UnitUse;

// Every unit of a large block has `first_block`, `extent` and `size_class`. Only its first has the
// rest.
typedef struct {
    _Alignas(CACHE_LINE) uintptr_t first_block;
    size_t extent; // The bytes that are in blocks. Zero in a unit that the collector lacks.
    size_t stride; // For a large block, the memory that it takes.
    uint32_t reciprocal;
    uint8_t kind, size_class;
    uint8_t use;             // Under the pool lock.
    bool was_empty;          // When its owner took it.
    struct Mutator *owner;   // Whose the local blocks are.
    struct Record **records; // One for each block, or NULL. Written under the records lock.
    Span *span;
    size_t usable; // Of a large block. The rest of its extent is zero, and is room to grow.
} Unit;
_Static_assert(sizeof(Unit) == CACHE_LINE, "");

#define WINDOW_UNITS (WINDOW_SIZE / UNIT_SIZE)
#define UNIT_TABLE (STATE_TABLE + WINDOW_SIZE / HEAP_GRANULE)
#define YOUNG_TABLE (UNIT_TABLE + WINDOW_UNITS * sizeof(Unit))
#define DIRTY_TABLE (YOUNG_TABLE + WINDOW_UNITS)

FAST_PATH size_t unit_number(uintptr_t address) { return (address - WINDOW_START) / UNIT_SIZE; }

FAST_PATH Unit *unit_of(uintptr_t address) { return (Unit *)UNIT_TABLE + unit_number(address); }

// The newest young state that a block of the unit was given, or zero if none is young.
FAST_PATH uint8_t *young_flag_of(uintptr_t address) {
    return (uint8_t *)YOUNG_TABLE + unit_number(address);
}

// Not zero if the unit's marked blocks may point to white ones, in slots that no list holds.
FAST_PATH uint8_t *dirty_flag_of(uintptr_t address) {
    return (uint8_t *)DIRTY_TABLE + unit_number(address);
}

// The state of the block around a word that the window holds. In a large block, this moves the
// word to the block's start.
FAST_PATH uint8_t state_around(uintptr_t *word) {
    uint8_t state = load_acquire(state_of(*word));
    if (LIKELY(state)) return state;
    const Unit *unit = unit_of(*word);
    uintptr_t first = load_relaxed(&unit->first_block);
    if (*word - first >= load_relaxed(&unit->extent)) return STATE_NONE;
    return load_acquire(state_of(*word = first));
}

FAST_PATH uint8_t state_at(uintptr_t word) {
    return window_holds(word) ? state_around(&word) : STATE_NONE;
}

FAST_PATH size_t block_index(const Unit *unit, uintptr_t address) {
    return address % UNIT_SIZE * unit->reciprocal >> 32;
}

FAST_PATH uintptr_t block_start(const Unit *unit, uintptr_t address) {
    return unit->first_block + block_index(unit, address) * unit->stride;
}

// Whether a word is the start of its block. If not, this moves it there. What follows a yes need
// not wait for the arithmetic.
FAST_PATH bool move_to_start(const Unit *unit, uintptr_t *word) {
    uintptr_t start = block_start(unit, *word), difference = start ^ *word;
    __asm__("" : "+r"(difference));
    if (LIKELY(!difference)) return true;
    *word = start;
    return false;
}

// An entry of a stack of blocks to scan may say, above the address, how many words to scan.
enum { ENTRY_WORDS_SHIFT = 48 };

FAST_PATH uintptr_t entry_with_words(uintptr_t block, size_t stride) {
    return block | (stride / sizeof(uintptr_t) - 1) << ENTRY_WORDS_SHIFT;
}

FAST_PATH size_t entry_words(uintptr_t entry) { return entry >> ENTRY_WORDS_SHIFT; }

FAST_PATH uintptr_t entry_address(uintptr_t entry) {
    return entry & (((uintptr_t)1 << ENTRY_WORDS_SHIFT) - 1);
}

FAST_PATH size_t block_size(const Unit *unit) {
    return LIKELY(unit->size_class) ? unit->stride : unit->extent;
}

FAST_PATH size_t block_capacity(const Unit *unit) {
    return block_size(unit) - (unit->kind == KIND_OBJECT ? sizeof(void *) : 1);
}

static inline size_t block_usable_size(uintptr_t block) {
    const Unit *unit = unit_of(block);
    if (checker_watches_bounds()) // See checking.h. A free block has some other number there.
        return smaller(((const size_t *)(block + block_size(unit)))[-2], block_capacity(unit));
    return LIKELY(unit->size_class) ? block_capacity(unit) : unit->usable;
}

// A block's last word is never whole, so it is not scanned.
FAST_PATH uintptr_t *block_last_word(const Unit *unit, uintptr_t block) {
    return (uintptr_t *)(block + block_size(unit)) - 1;
}

// The last word of an object. Allocation writes it whole, with no flag set.
typedef struct __attribute__((may_alias)) {
    uint32_t skipped_words; // A bit for each leading word that holds no pointer.
    uint32_t flags;         // Changed atomically. The object's lock has the bits not named here.
} ObjectTail;
enum { TAIL_IS_WATCHED = 1 };

FAST_PATH ObjectTail *object_tail(uintptr_t object) {
    return (ObjectTail *)block_last_word(unit_of(object), object);
}

FAST_PATH uint32_t block_skipped_words(const Unit *unit, uintptr_t block) {
    const ObjectTail *tail = (const ObjectTail *)block_last_word(unit, block);
    return UNLIKELY(unit->kind == KIND_OBJECT) ? load_relaxed(&tail->skipped_words) : 0;
}

FAST_PATH void block_set_state(const Unit *unit, uintptr_t block, uint8_t state) {
    states_fill(state_of(block), state, LIKELY(unit->size_class) ? unit->stride / HEAP_GRANULE : 1);
}

// The start of the block that any word points into, or zero. The block may be free.
static inline uintptr_t block_around(uintptr_t word) {
    return window_holds(word) && state_around(&word) ? block_start(unit_of(word), word) : 0;
}

// The program may be storing to a word while a scan reads it, with a plain store. Either value will
// do, since the barrier or a later scan covers the new one.
RACES_BY_DESIGN uintptr_t load_scanned(const uintptr_t *slot) { return load_relaxed(slot); }

// The aligned words that lie wholly within a range.
// NOLINTBEGIN(bugprone-macro-parentheses): the slot is declared here.
#define FOR_EACH_WORD(slot, start, size)                                                           \
    for (const uintptr_t *                                                                         \
             slot = (const uintptr_t *)round_up((uintptr_t)(start), sizeof *slot),                 \
            *end_ = (const uintptr_t *)(((uintptr_t)(start) + (size)) & -sizeof *slot);            \
         slot < end_; slot++)
// NOLINTEND(bugprone-macro-parentheses)

void units_start(void);
// The first unit from `start` on whose flag in `flag_of`'s table is set, or zero.
uintptr_t units_next_flagged(uint8_t *(*flag_of)(uintptr_t), uintptr_t start);

typedef void BlockVisitor(void *context, const Unit *unit, uintptr_t block, uint8_t state);
// Visits the shared blocks that start in one unit, or in any.
void unit_visit_shared(uintptr_t start, BlockVisitor *visit, void *context);
void units_visit_shared(BlockVisitor *visit, void *context);
