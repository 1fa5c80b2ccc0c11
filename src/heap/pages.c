// Address space is mapped a chunk at a time, as it is needed, so limits on it are respected.
#include "heap/pages.h"

#include "heap/window.h"
#include "os/system.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_UNITS = 64,
    CHUNK_SIZE = CHUNK_UNITS * UNIT_SIZE,
    LONGEST_RUN = CHUNK_UNITS / 2,
    // Idle units are kept for reuse up to an allowance. It rises while the program keeps faulting
    // back what was just returned, and falls again when that stops.
    LEAST_ALLOWANCE = (1 << 20) / UNIT_SIZE,
    GREATEST_ALLOWANCE = (64 << 20) / UNIT_SIZE,
    RECENT_MILLISECONDS = 1000,
    MOST_IDLE_MAPPINGS = 8,
};

enum { BY_LONGEST_RUN, WITH_IDLE_UNITS, CHUNK_LIST_KINDS };

typedef struct Chunk {
    char *start;
    uint64_t free; // A bit for each unit.
    uint64_t idle; // The free units that may still hold pages.
    struct {
        struct Chunk *next, **back;
    } link[CHUNK_LIST_KINDS];
} Chunk;

Lock page_lock;
Span **address_map[1 << 16];

static Chunk *by_longest_run[LONGEST_RUN + 1], *with_idle_units;
static Span *spare_descriptors;
// The last mappings of their own that were freed, as far as the allowance has room. Oldest first.
typedef struct {
    char *start;
    size_t units;
} Mapping;
static Mapping idle_mappings[MOST_IDLE_MAPPINGS];
static size_t idle_mapping_count;
static size_t units_in_use, idle_units, allowance = LEAST_ALLOWANCE;
static size_t recently_purged_units;
static uint64_t last_purge, last_take;

static uint64_t run_mask(unsigned first, size_t units) {
    __builtin_assume(units > 0);
    return (UINT64_MAX >> (CHUNK_UNITS - units)) << first;
}

// The bits at which a run of `units` set bits starts.
static uint64_t run_starts(uint64_t bits, size_t units) {
    while (--units && bits) bits &= bits >> 1;
    return bits;
}

static unsigned longest_run(uint64_t bits) {
    if (bits == UINT64_MAX) return LONGEST_RUN;
    size_t longest = 0;
    while (bits) {
        bits >>= __builtin_ctzl(bits);
        unsigned run = __builtin_ctzl(~bits);
        longest = greater(longest, run);
        bits >>= run;
    }
    return smaller(longest, LONGEST_RUN);
}

static void link_chunk(Chunk **list, Chunk *chunk, int kind) {
    chunk->link[kind].next = *list;
    chunk->link[kind].back = list;
    if (*list) (*list)->link[kind].back = &chunk->link[kind].next;
    *list = chunk;
}

static void unlink_chunk(Chunk *chunk) {
    for (int kind = 0; kind < CHUNK_LIST_KINDS; kind++) {
        Chunk *next = chunk->link[kind].next, **back = chunk->link[kind].back;
        if (!back) continue;
        *back = next;
        if (next) next->link[kind].back = back;
        chunk->link[kind].back = NULL;
    }
}

// Every change to a chunk's bits goes through here, which keeps the lists and totals true.
static void update_chunk(Chunk *chunk, uint64_t free, uint64_t idle) {
    ASSERT(load_relaxed(&page_lock.held) && (idle & ~free) == 0);
    unlink_chunk(chunk);
    idle_units += __builtin_popcountl(idle) - __builtin_popcountl(chunk->idle);
    chunk->free = free;
    chunk->idle = idle;
    unsigned longest = longest_run(free);
    if (longest) link_chunk(&by_longest_run[longest], chunk, BY_LONGEST_RUN);
    if (idle) link_chunk(&with_idle_units, chunk, WITH_IDLE_UNITS);
}

static void unmap(char *start, size_t size) {
    if (window_holds((uintptr_t)start))
        window_give_back(start, size);
    else
        system_unmap(start, size);
}

static void purge_chunk(Chunk *chunk) {
    recently_purged_units += __builtin_popcountl(chunk->idle);
    if (chunk->free == UINT64_MAX) {
        update_chunk(chunk, 0, 0);
        unmap(chunk->start, CHUNK_SIZE);
        free(chunk);
        return;
    }
    for (uint64_t left = chunk->idle; left;) {
        unsigned first = __builtin_ctzl(left);
        size_t units = __builtin_ctzl(~(left >> first));
        char *start = chunk->start + (size_t)first * UNIT_SIZE;
        // Free units that are not idle must read as zero.
        system_zero(start, units * UNIT_SIZE);
        left &= ~run_mask(first, units);
    }
    update_chunk(chunk, chunk->free, 0);
}

static void remove_idle_mapping(Mapping *mapping) {
    memmove(mapping, mapping + 1,
            (idle_mappings + --idle_mapping_count - mapping) * sizeof *mapping);
}

static void purge_oldest_mapping(void) {
    Mapping *oldest = idle_mappings;
    unmap(oldest->start, oldest->units * UNIT_SIZE);
    recently_purged_units += oldest->units;
    idle_units -= oldest->units;
    remove_idle_mapping(oldest);
}

static void purge_down_to(size_t units) {
    while (idle_units > units && idle_mapping_count) purge_oldest_mapping();
    while (idle_units > units) purge_chunk(with_idle_units);
    last_purge = system_milliseconds();
}

// Maps memory, and the leaves of the address map that will cover it.
static char *map_covered(size_t size) {
    char *start = window.start ? window_take(size) : system_map(size, UNIT_SIZE);
    if (!start) return NULL;
    uintptr_t last_top = ((uintptr_t)start + size - 1) >> MAP_LEAF_SHIFT;
    for (uintptr_t top = (uintptr_t)start >> MAP_LEAF_SHIFT; top <= last_top; top++) {
        if (address_map[top]) continue;
        store_release(&address_map[top], system_map(MAP_LEAF_SIZE * sizeof(Span *), UNIT_SIZE));
        if (address_map[top]) continue;
        unmap(start, size);
        return NULL;
    }
    return start;
}

static Chunk *chunk_with_room(size_t units) {
    if (with_idle_units && run_starts(with_idle_units->idle, units)) return with_idle_units;
    for (size_t run = units; run <= LONGEST_RUN; run++)
        if (by_longest_run[run]) return by_longest_run[run];
    Chunk *chunk = calloc(1, sizeof *chunk);
    if (chunk && (chunk->start = map_covered(CHUNK_SIZE))) {
        update_chunk(chunk, UINT64_MAX, 0);
        return chunk;
    }
    free(chunk);
    return NULL;
}

static void raise_allowance_if_refaulting(size_t units) {
    if (last_take - last_purge > RECENT_MILLISECONDS) recently_purged_units = 0;
    if (recently_purged_units < units) return;
    recently_purged_units -= units;
    allowance = smaller(allowance + units, GREATEST_ALLOWANCE);
}

static Mapping *best_idle_mapping(size_t units) {
    Mapping *best = NULL;
    for (Mapping *each = idle_mappings; each < idle_mappings + idle_mapping_count; each++)
        if (each->units >= units && (!best || each->units <= best->units)) best = each;
    return best;
}

static bool find_own_mapping(Span *span, bool *is_zeroed) {
    Mapping *idle = best_idle_mapping(span->units);
    *is_zeroed = !idle;
    if (!idle) {
        while (idle_mapping_count) purge_oldest_mapping();
        raise_allowance_if_refaulting(span->units);
        return (span->start = map_covered(span->units * UNIT_SIZE));
    }
    span->start = idle->start;
    idle->start += span->units * UNIT_SIZE;
    idle->units -= span->units;
    idle_units -= span->units;
    if (!idle->units) remove_idle_mapping(idle);
    return true;
}

static bool find_memory(Span *span, bool *is_zeroed) {
    span->chunk = NULL;
    if (span->units > LONGEST_RUN) return find_own_mapping(span, is_zeroed);
    Chunk *chunk = span->chunk = chunk_with_room(span->units);
    if (!chunk) return false;
    uint64_t idle_starts = run_starts(chunk->idle, span->units);
    unsigned first =
        __builtin_ctzl(idle_starts ? idle_starts : run_starts(chunk->free, span->units));
    uint64_t run = run_mask(first, span->units);
    *is_zeroed = !(chunk->idle & run);
    if (!idle_starts) raise_allowance_if_refaulting(span->units);
    span->start = chunk->start + (size_t)first * UNIT_SIZE;
    update_chunk(chunk, chunk->free & ~run, chunk->idle & ~run);
    return true;
}

static void recycle_descriptor(Span *span) {
    span->next = spare_descriptors;
    spare_descriptors = span;
}

Span *pages_take(size_t units, bool *is_zeroed) {
    lock(&page_lock);
    last_take = system_milliseconds();
    Span *span = spare_descriptors ? spare_descriptors : calloc(1, sizeof *span);
    if (span) {
        spare_descriptors = span->next;
        span->units = units;
        if (find_memory(span, is_zeroed) || (purge_down_to(0), find_memory(span, is_zeroed))) {
            units_in_use += units;
        } else {
            recycle_descriptor(span);
            span = NULL;
        }
    }
    unlock(&page_lock);
    return span;
}

static void map_units(const Span *span, Span *entry) {
    for (size_t i = 0; i < span->units; i++) {
        uintptr_t address = (uintptr_t)span->start + i * UNIT_SIZE;
        store_release(&address_map[address >> MAP_LEAF_SHIFT][(uint32_t)address >> UNIT_SHIFT],
                      entry);
    }
}

void pages_publish(Span *span) {
    lock(&page_lock);
    map_units(span, span);
    unlock(&page_lock);
}

void pages_give_back(Span *span) {
    lock(&page_lock);
    map_units(span, NULL);
    free((void *)span->side_words);
    span->side_words = NULL;
    units_in_use -= span->units;
    Chunk *chunk = span->chunk;
    if (chunk) {
        uint64_t run = run_mask((span->start - chunk->start) / UNIT_SIZE, span->units);
        update_chunk(chunk, chunk->free | run, chunk->idle | run);
    } else {
        if (idle_mapping_count == MOST_IDLE_MAPPINGS) purge_oldest_mapping();
        idle_mappings[idle_mapping_count++] = (Mapping){span->start, span->units};
        idle_units += span->units;
    }
    if (system_milliseconds() - last_take > RECENT_MILLISECONDS) allowance = LEAST_ALLOWANCE;
    if (idle_units > allowance) purge_down_to(allowance - allowance / 4);
    recycle_descriptor(span);
    unlock(&page_lock);
}

size_t pages_bytes_in_use(void) { return load_relaxed(&units_in_use) * UNIT_SIZE; }

size_t pages_bytes_idle(void) { return load_relaxed(&idle_units) * UNIT_SIZE; }

Span *pages_next_span(const Span *span) {
    uintptr_t unit = span ? ((uintptr_t)span->start >> UNIT_SHIFT) + span->units : 0;
    for (size_t top; (top = unit / MAP_LEAF_SIZE) < COUNT_OF(address_map);) {
        Span *found = address_map[top] ? address_map[top][unit % MAP_LEAF_SIZE] : NULL;
        if (found) return found;
        unit = address_map[top] ? unit + 1 : (top + 1) * MAP_LEAF_SIZE;
    }
    return NULL;
}

void pages_visit_own(void (*mapping)(const void *, size_t), void (*record)(const void *)) {
    for (size_t top = 0; top < COUNT_OF(address_map); top++)
        if (address_map[top]) mapping(address_map[top], MAP_LEAF_SIZE * sizeof(Span *));
    for (const Span *span = NULL; (span = pages_next_span(span));) {
        mapping(span->start, span->units * UNIT_SIZE);
        record(span);
    }
    for (size_t run = 0; run <= LONGEST_RUN; run++)
        for (const Chunk *each = by_longest_run[run]; each; each = each->link[BY_LONGEST_RUN].next)
            mapping(each->start, CHUNK_SIZE);
    for (size_t i = 0; i < idle_mapping_count; i++)
        mapping(idle_mappings[i].start, idle_mappings[i].units * UNIT_SIZE);
    for (const Span *span = spare_descriptors; span; span = span->next) record(span);
}
