// `malloc` memory, pipes, unscanned blocks and disguised pointers keep nothing alive.
#include "collect.h"

static void *volatile *volatile memory;
static volatile uintptr_t disguised;
static Watch *watched;
static int ends[2];

static void *new_watched(void) {
    void *block = new_sample(1);
    watched = watch(block);
    return block;
}

static void in_malloc_memory(void) { *(memory = malloc(sizeof *memory)) = new_watched(); }
static void in_small_unscanned(void) {
    *(memory = autumn_gc_allocate_unscanned(8)) = new_watched();
}
static void in_large_unscanned(void) {
    *(memory = autumn_gc_allocate_unscanned(MB)) = new_watched();
}
static void in_disguise(void) { disguised = (uintptr_t)new_watched() ^ 0x5555555555555555; }

static void in_a_pipe(void) {
    void *block = new_watched();
    CHECK(pipe(ends) == 0 && write(ends[1], &block, sizeof block) == sizeof block);
}

static void in_a_dead_cycle(void) {
    void **first = new_watched(), **second = make_old(new_sample(2));
    *first = second;
    *second = first;
}

int main(void) {
    void (*const places[])(void) = {in_malloc_memory, in_small_unscanned, in_large_unscanned,
                                    in_disguise,      in_a_pipe,          in_a_dead_cycle};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        run_and_wipe(places[i]);
        CHECK(is_reclaimed(watched));
    }
}
