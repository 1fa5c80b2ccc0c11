#include "collector/verify.h"

#include "collector/barrier.h"
#include "collector/checking.h"
#include "collector/collector.h"
#include "collector/ephemerons.h"
#include "collector/roots.h"
#include "os/system.h"
#include "os/table.h"

#include <stdio.h>

enum { SCRIBBLE_BYTE = 0x55 };
static const uintptr_t SCRIBBLE_WORD = UINTPTR_MAX / 0xFF * SCRIBBLE_BYTE;

void scribble(const Unit *unit, uintptr_t block) {
    checker_allow((void *)block, block_size(unit));
    memset((void *)block, SCRIBBLE_BYTE, block_size(unit));
    checking_forbid(unit, block);
}

// The last word of a block in use is never whole, so the program cannot have written this there.
static bool is_free(const Unit *unit, uintptr_t block) {
    return *block_last_word(unit, block) == SCRIBBLE_WORD;
}

void scribble_local_garbage(const Mutator *mutator) {
    for (const Span *span = mutator->spans; span; span = span->next) {
        const Unit *unit = unit_of((uintptr_t)span->start);
        uintptr_t end = unit->first_block + unit->extent;
        for (uintptr_t block = unit->first_block; block < end; block += unit->stride)
            if (!is_shared(load_acquire(state_of(block))) && !is_free(unit, block))
                scribble(unit, block);
    }
}

static void scribble_if_white(void *unused, const Unit *unit, uintptr_t block, uint8_t state) {
    (void)unused;
    if (is_white(state)) scribble(unit, block);
}

void scribble_shared_garbage(void) { units_visit_shared(scribble_if_white, NULL); }

// One of the two is set.
typedef struct {
    Mutator *mutator;
    Marker *marker;
} Search;

static bool is_garbage(const Search *search, uintptr_t word) {
    uint8_t state = state_at(word);
    if (search->marker) return is_white(state);
    if (!state || is_shared(state) || load_relaxed(&unit_of(word)->owner) != search->mutator)
        return false;
    return !is_free(unit_of(word), block_around(word));
}

static bool is_first_report(const void *slot) {
    static Table reported;
    lock(&packet_lock); // It comes last in the lock order.
    bool is_first = !table_find(&reported, slot);
    if (is_first) table_add(&reported, (uintptr_t)slot, (void *)slot);
    unlock(&packet_lock);
    return is_first;
}

static void report_pointer(const uintptr_t *slot, uintptr_t target) {
    char place[256] = "among the roots";
    uintptr_t holder = block_around((uintptr_t)slot);
    if (holder)
        snprintf(place, sizeof place, "at offset %zu of the %s at %p", (uintptr_t)slot - holder,
                 collector_describe(holder), (void *)holder);
    bool is_unscanned = holder && unit_of(holder)->kind == KIND_UNSCANNED;
    report("%s: the slot %p, %s, points to the %s at %p, which was about to be freed",
           is_unscanned ? "a pointer is only in unscanned memory" : "missed barrier", (void *)slot,
           place, collector_describe(target), (void *)target);
}

// A word that another thread is writing byte by byte may point anywhere for a moment.
static bool stays(const uintptr_t *slot, uintptr_t word) {
    enum { NAPS = 20 };
    for (int i = 0; i < NAPS && load_scanned(slot) == word; i++) nap();
    return load_scanned(slot) == word;
}

static void search_range(void *context, const void *start, size_t size) {
    const Search *search = context;
    FOR_EACH_WORD(slot, start, size) {
        uintptr_t word = load_scanned(slot);
        if (!is_in_window(word) || !is_garbage(search, word)) continue;
        if (is_first_report(slot) && stays(slot, word)) report_pointer(slot, block_around(word));
        if (search->mutator) barrier_escape(search->mutator, word);
        if (search->marker) mark_word(search->marker, word);
    }
}

// A white key is about to die, unless this search keeps it, and then its values are marked too.
static void search_ephemerons(Search *search, const Ephemerons *block, const uintptr_t *end) {
    for (const uintptr_t *slot = block->slots; slot < end; slot++) {
        Condition condition = ephemerons_condition(block, slot);
        if (condition.is_dead) continue;
        if (search->marker && condition.key && is_white(load_state(condition.key->block))) continue;
        search_range(search, slot, sizeof *slot);
    }
}

static void search_block(void *context, const Unit *unit, uintptr_t block, uint8_t state) {
    const Search *search = context;
    if (search->marker && is_white(state)) return;
    const uintptr_t *slot = (const uintptr_t *)block, *end = block_last_word(unit, block);
    for (uintptr_t skipped = block_skipped_words(unit, block); skipped && slot < end;
         skipped >>= 1, slot++)
        if (!(skipped & 1)) search_range(context, slot, sizeof *slot);
    const Ephemerons *ephemerons = ephemerons_of(record_find(block));
    if (ephemerons)
        search_ephemerons(context, ephemerons, end);
    else
        search_range(context, slot, (end - slot) * sizeof *slot);
    if (search->marker) marking_finish(search->marker);
}

static void search_all(Search search) {
    KEEP_ERRNO;
    units_visit_shared(search_block, &search);
    roots_visit(search_range, &search);
}

// On a coroutine, the part of its stack that is no longer in use would raise false alarms.
void verify_local_garbage(Mutator *mutator) {
    if (!mutator->elsewhere.top) search_all((Search){mutator, NULL});
}

void verify_shared_garbage(Marker *marker) {
    search_all((Search){NULL, marker});
    marking_finish(marker);
}
