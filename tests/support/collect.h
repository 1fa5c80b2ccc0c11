// What tests of the collector share, in any of the four languages. Any stale word keeps a block, so
// a test handles the pointers that it wants to lose only inside `run_and_wipe`.
#pragma once

#include "check.h"

#include <autumn/boehm/gc.h>
#include <autumn/gc.h>
#include <objc/objc-auto.h>

#define NOINLINE __attribute__((noinline))
#define KB ((size_t)1 << 10)
#define MB ((size_t)1 << 20)

// An address that keeps nothing alive.
typedef uintptr_t Hidden;
static inline Hidden hide(const void *pointer) { return ~(uintptr_t)pointer; }
static inline void *reveal(Hidden hidden) { return (void *)~hidden; }

// Runs `body` in a frame of its own, and then clears that frame and those of its callees.
static inline void run_and_wipe(void (*body)(void)) {
    void (*volatile never_inlined)(void) = body;
    never_inlined();
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
}

// Every byte has its top bit set, so no word looks like a pointer, and none like freed memory.
static inline unsigned char pattern_byte(size_t offset, unsigned seed) {
    return (unsigned char)(0x80 | ((seed >> offset % 4 * 7) + offset));
}

static inline void *write_pattern(void *block, size_t size, unsigned seed) {
    CHECK(block != NULL);
    for (size_t i = 0; i < size; i++) ((unsigned char *)block)[i] = pattern_byte(i, seed);
    return block;
}

static inline bool holds_pattern(const void *block, size_t size, unsigned seed) {
    for (size_t i = 0; i < size; i++)
        if (((const volatile unsigned char *)block)[i] != pattern_byte(i, seed)) return false;
    return true;
}

// A sample is a small scanned block that shows whether it has been freed and used again.
enum { SAMPLE_SIZE = 40 };

static inline void *new_sample(unsigned seed) {
    return write_pattern(autumn_gc_allocate(SAMPLE_SIZE), SAMPLE_SIZE, seed);
}

static inline bool is_intact(const void *sample, unsigned seed) {
    return sample && holds_pattern(sample, SAMPLE_SIZE, seed);
}

// Allocates about `total` bytes in blocks of one size, none of which escapes.
static inline void make_local_garbage(size_t total, size_t size) {
    for (size_t done = 0; done < total; done += size) {
        volatile char *block = (volatile char *)autumn_gc_allocate(size);
        CHECK(block != NULL);
        block[0] = 1;
    }
}

// Allocation zeroes, so this spoils the pattern of a freed block of up to 256 bytes. The shipping
// library does not scribble by default, and a freed block would otherwise look intact.
static inline void overwrite_freed_memory(void) {
    make_local_garbage(2 * MB / LIGHTENING, SAMPLE_SIZE);
    for (size_t size = 8; size <= 264; size += 16) {
        make_local_garbage(128 * KB / LIGHTENING, size);
        for (size_t done = 0; done < 128 * KB / LIGHTENING; done += size)
            memset(autumn_gc_allocate_unscanned(size), 0, size);
    }
}

// Each kind in turn, since a full collection would make up for what a young one is blind to.
static inline void collect_and_overwrite(void) {
    const autumn_gc_collection kinds[] = {AUTUMN_GC_LOCAL, AUTUMN_GC_YOUNG, AUTUMN_GC_FULL};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        autumn_gc_collect(kinds[i]);
        overwrite_freed_memory();
    }
}

// Makes a block shared, and leaves no pointer to it.
static inline void *make_shared(void *block) {
    static void *volatile passage;
    passage = block;
    passage = NULL;
    (void)passage;
    return block;
}

// Makes a block shared and marked: young collections no longer scan it.
static inline void *make_old(void *block) {
    autumn_gc_retain(block);
    autumn_gc_collect(AUTUMN_GC_FULL);
    autumn_gc_release(block);
    return block;
}

// Tells when a block has died, without keeping it. Watching makes the block shared.
typedef struct {
    Hidden link;
} Watch;

static inline Watch *watch(const void *block) {
    Watch *result = (Watch *)malloc(sizeof *result);
    CHECK(result != NULL);
    result->link = hide(block);
    CHECK(GC_general_register_disappearing_link((void **)&result->link, block) == GC_SUCCESS);
    return result;
}

static inline bool has_died(const Watch *watched) {
    return *(const volatile Hidden *)&watched->link == 0;
}

// Whether an exhaustive collection frees the block. If not, this says what holds it.
static inline bool is_reclaimed(const Watch *watched) {
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    autumn_gc_collect(AUTUMN_GC_EXHAUSTIVE);
    char root[200];
    if (!has_died(watched) && autumn_gc_find_root(watched->link, root, sizeof root))
        fprintf(stderr, "the block is held by %s\n", root);
    return has_died(watched);
}

// Whether the block outlives a collection of each kind.
static inline bool survives(const Watch *watched) {
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    collect_and_overwrite();
    return !has_died(watched);
}
