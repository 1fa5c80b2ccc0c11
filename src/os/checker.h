// The checker that the process runs under, if any, and the ways to tell it what it cannot see.
// docs/checkers.md says what each is told. Only slow paths ask, and a checker keeps the work there.
#pragma once

#include "os/thread_sanitizer.h"

typedef enum __attribute__((packed)) {
    NO_CHECKER,
    ADDRESS_SANITIZER,
    LEAK_SANITIZER,
    THREAD_SANITIZER,
    MEMCHECK, // Valgrind's other tools count as none.
} Checker;
INTERNAL Checker checker;

FAST_PATH bool has_checker(void) { return UNLIKELY(checker != NO_CHECKER); }

// Whether it knows which bytes the program may use.
FAST_PATH bool checker_watches_bounds(void) {
    return UNLIKELY(checker == ADDRESS_SANITIZER || checker == MEMCHECK);
}

// The reason to give where a checker rules out a walk of all memory.
__attribute__((returns_nonnull)) const char *checker_refusal(void);

// A range ends at a multiple of 8 if it is forbidden, and starts at one if it is allowed.
void checker_forbid(const void *start, size_t size);
void checker_allow(const void *start, size_t size);
// Has the checker report a read of the word, if that is an error.
void checker_see_read(const void *word);

// For a zeroed block that starts inside one from malloc. Valgrind would call it "possibly lost".
void checker_begin_inner_block(const void *start, size_t size);
void checker_end_inner_block(const void *start);

// What the mapped parts of this range point to is not leaked.
void checker_add_roots(const void *start, size_t size);

// Valgrind takes as long to suppress an error as to report it. Between these it does neither.
void checker_look_away(void);
void checker_look_back(void);
// `rules` has the format of valgrind's suppression files.
void checker_suppress(const char *rules);
