// Marking. Each thread that marks has a Marker, and they share work through one queue of packets.
// Two may mark the same block at once; it is then scanned twice, which does no harm.
#pragma once

#include "collector/packets.h"
#include "collector/units.h"

typedef struct {
    Packet *stack;
    size_t marked_bytes; // Not yet added to the total.
} Marker;

void marker_open(Marker *marker);
void marker_close(Marker *marker);

// For the collector and its helpers. These only queue what they find.
void mark_word(Marker *marker, uintptr_t word);
void mark_range(Marker *marker, const void *start, size_t size);
// Marks what a block points to, apart from `except`, without marking the block.
void mark_children(Marker *marker, uintptr_t block, uintptr_t except);

// For a program thread, and a word that points into a white block. False once marking is closed.
bool mark_shade(Marker *marker, uintptr_t word);
// For a block that is marked already.
void mark_queue(Marker *marker, uintptr_t block);
void mark_hand_over(Marker *marker);
// Marks for about that long. False if there was nothing to take.
bool mark_assist(Marker *marker, uint64_t nanoseconds);

// The rest are for the thread that runs the cycle.
void marking_begin(void);
// Lets others take work. Call it once every thread shades.
void marking_open(void);
// Returns when no block is left to scan, apart from those that threads have not handed over.
void marking_finish(Marker *marker);
void marking_expect_quiet(void);
bool marking_was_quiet(void);
// False if marking has not stayed quiet.
bool marking_close(void);
// Once marking is closed: what is marked from now on becomes young, with `flags` added.
void marking_revive_as(uint8_t flags);

// Since marking_begin.
size_t marked_bytes(void);
void marking_reset_after_fork(void);

// Has the next marking scan the block around `address` again.
void mark_dirty(uintptr_t address);
