#include "collector/units.h"

#include "os/system.h"

#include <unistd.h>

Survivors survivors = {STATE_YOUNG, STATE_OLD};

// Searches read a little beyond the last entry.
static bool extend_table(uintptr_t *mapped_to, const void *from, const void *to) {
    size_t page = getpagesize();
    uintptr_t start = *mapped_to ? *mapped_to : (uintptr_t)from & -page;
    uintptr_t end = round_up((uintptr_t)to + STATES_AT_ONCE, page);
    if (end <= start) return true;
    if (!system_map_at((void *)start, end - start)) return false;
    *mapped_to = end;
    return true;
}

static bool cover(uintptr_t start, size_t size) {
    static uintptr_t mapped_to[4];
    uintptr_t end = start + size;
    return extend_table(&mapped_to[0], state_of(start), state_of(end)) &&
           extend_table(&mapped_to[1], unit_of(start), unit_of(end)) &&
           extend_table(&mapped_to[2], young_flag_of(start), young_flag_of(end)) &&
           extend_table(&mapped_to[3], dirty_flag_of(start), dirty_flag_of(end));
}

void units_start(void) { window_open(cover); }

uintptr_t units_next_flagged(uint8_t *(*flag_of)(uintptr_t), uintptr_t start) {
    const uint8_t *first = flag_of(start), *end = flag_of(window_end());
    const uint8_t *found = states_find(first, end, 0, false);
    return found < end ? start + (size_t)(found - first) * UNIT_SIZE : 0;
}

// The unit may change hands meanwhile, but not while it has a shared block.
void unit_visit_shared(uintptr_t start, BlockVisitor *visit, void *context) {
    const Unit *unit = unit_of(start);
    if (!load_relaxed(&unit->extent) || load_relaxed(&unit->first_block) != start) return;
    for (uintptr_t next = start; next < start + UNIT_SIZE;) {
        uint8_t state = load_acquire(state_of(next));
        size_t stride = load_relaxed(&unit->stride);
        if (is_shared(state) && block_start(unit, next) == next) visit(context, unit, next, state);
        next += stride ? stride : UNIT_SIZE;
    }
}

void units_visit_shared(BlockVisitor *visit, void *context) {
    for (uintptr_t start = window.start; start < window_end(); start += UNIT_SIZE)
        unit_visit_shared(start, visit, context);
}
