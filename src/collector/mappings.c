#include "collector/mappings.h"

#include "heap/span.h"
#include "os/checker.h"
#include "os/report.h"
#include "os/system.h"

// It lies at the end of what it describes.
typedef struct Mapping {
    const void *start;
    struct Mapping *next;
} Mapping;
static Mapping *mappings;

void *must_map_for_now(size_t size) {
    void *memory = system_map(round_up(size, UNIT_SIZE), UNIT_SIZE);
    if (!memory) fatal("out of memory: the collector needs %zu bytes for its own records", size);
    return memory;
}

void *must_map(size_t size) {
    size = round_up(size, _Alignof(Mapping));
    char *memory = must_map_for_now(size + sizeof(Mapping));
    checker_add_roots(memory, size);
    Mapping *note = (Mapping *)(memory + size);
    *note = (Mapping){memory, load_relaxed(&mappings)};
    while (!compare_and_swap(&mappings, &note->next, note)) continue;
    return memory;
}

void mappings_visit(void (*visit)(const void *start, size_t size)) {
    for (const Mapping *each = load_acquire(&mappings); each; each = each->next)
        visit(each->start, (const char *)(each + 1) - (const char *)each->start);
}
