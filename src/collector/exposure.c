#include "collector/exposure.h"

#include "collector/allocate.h"
#include "collector/barrier.h"
#include "collector/crossing.h"
#include "collector/records.h"
#include "collector/solitude.h"

// How much of what an argument points to is copied.
enum { BLOCK_REACH = 4096, STACK_REACH = 256 };

// Memory outside the heap is scanned again in any case, if it is scanned at all.
static void expose(Mutator *me, const void *copied, size_t copied_size, void *start, size_t size) {
    size_t count = 0;
    FOR_EACH_WORD(slot, copied, copied_size) count += is_in_window(load_scanned(slot));
    if (!count && !size) return;
    size_t bytes = sizeof(Exposure) + count * sizeof(uintptr_t);
    Exposure *copy = allocate_or_stop(bytes, KIND_SCANNED);
    *copy = (Exposure){me->exposures, start, size};
    FOR_EACH_WORD(slot, copied, copied_size) {
        uintptr_t word = load_scanned(slot);
        if (is_in_window(word) && count) copy->pointers[--count] = word;
    }
    me->is_publishing_own = true;
    autumn_gc_did_write(copy, bytes);
    me->is_publishing_own = false;
    me->exposures = copy;
}

static uintptr_t scanned_block_around(uintptr_t word) {
    uintptr_t block = block_around(word);
    return block && unit_of(block)->kind != KIND_UNSCANNED ? block : 0;
}

// A library that allocates through the program's hook links such blocks as it pleases.
void expose_for_life(Mutator *me, uintptr_t word) {
    if (block_around(word) != word || unit_of(word)->kind != KIND_SCANNED) return;
    barrier_escape(me, word);
    if (is_shared(load_state(word))) record_expose(word, EXPOSED_FOR_LIFE);
}

void expose_range(Mutator *me, void *start, size_t size) {
    expose(me, start, size, start, scanned_block_around((uintptr_t)start) ? size : 0);
}

static size_t stack_reach(const Mutator *me, const char *start) {
    return stack_holds(me->home, start) ? smaller(me->home.top - start, STACK_REACH) : 0;
}

// A va_list leads to its arguments through its first words, and no barrier has seen those.
static void expose_stack(Mutator *me, char *start, size_t size) {
    FOR_EACH_WORD(slot, start, smaller(size, sizeof(__builtin_va_list))) {
        const char *further = (const char *)load_scanned(slot);
        if (!stack_holds(me->home, further)) continue;
        size_t below = smaller(further - me->home.bottom, CPU_SAVED_BELOW_VA_LIST);
        barrier_escape_range(me, further - below, below + stack_reach(me, further));
    }
    expose(me, start, size, NULL, 0);
}

void expose_argument(Mutator *me, uintptr_t argument) {
    size_t size = stack_reach(me, (char *)argument);
    if (size) return expose_stack(me, (char *)argument, size);
    uintptr_t block = scanned_block_around(argument);
    if (!block) return;
    size = block_size(unit_of(block));
    uintptr_t start = size <= BLOCK_REACH ? block : argument;
    expose(me, (void *)start, smaller(block + size - start, BLOCK_REACH), (void *)block, size);
}

static void rescan(void *start, size_t size) {
    uintptr_t block = size > BLOCK_REACH ? block_around((uintptr_t)start) : 0;
    if (block && is_shared(load_state(block)))
        record_expose(block, EXPOSED_LATELY);
    else
        autumn_gc_did_write(start, size);
}

void exposures_end(const Exposure *inner, const Exposure *outer) {
    for (; inner && inner != outer; inner = inner->outer)
        if (SAFEGUARD("rescan after a foreign call")) rescan(inner->start, inner->size);
}

void autumn_gc_may_have_written(void *pointer) {
    if (runs_counted()) return;
    if (this_mutator == load_relaxed(&solitary_mutator) && !this_mutator->is_in_handler)
        with_stack_bounds(solitude_end);
    uintptr_t block = scanned_block_around((uintptr_t)pointer);
    if (block) rescan((void *)block, block_size(unit_of(block)));
}
