// Optimised code may keep only a pointer that it has derived from a block's address.
#include "collect.h"

enum { WORDS = 24, SIZE = WORDS * sizeof(long), FAR = 1 << 20 };
static volatile long bias = FAR, rounds = 3;
static long calls;

NOINLINE static long *new_numbers(void) {
    long *numbers = autumn_gc_allocate(SIZE);
    for (long i = 0; i < WORDS; i++) numbers[i] = 100 + i;
    return numbers;
}

NOINLINE static void collect_then_expect(long actual, long expected) {
    CHECK(actual == expected);
    objc_clear_stack(OBJC_CLEAR_RESIDENT_STACK);
    autumn_gc_collect(AUTUMN_GC_FULL);
    make_local_garbage(256 * KB, SIZE);
}

NOINLINE static long next_index(void) { return bias + calls++; }

static void interior(void) {
    long *numbers = new_numbers();
    for (long i = 0, count = rounds; i < count; i++) {
        collect_then_expect(numbers[i * 8 + 7], 107 + i * 8);
        collect_then_expect(numbers[i * 8], 100 + i * 8);
    }
}

NOINLINE static char next_byte(void) { return calls++ < SIZE ? 'x' : 0; }

static void past_the_end(void) {
    calls = 0;
    char *end = autumn_gc_allocate(SIZE);
    for (char byte; (byte = next_byte());) *end++ = byte;
    collect_then_expect(0, 0);
    collect_then_expect(end[-1], 'x');
}

// The optimiser subtracts the offset once, before the loop.
static void out_of_bounds(void) {
    calls = 0;
    long *numbers = new_numbers(), offset = bias;
    for (long i = 0; i < rounds; i++)
        collect_then_expect(*(numbers + next_index() - offset), 100 + i);
}

NOINLINE static void expect_at(const long *number, long expected) {
    collect_then_expect(*number, expected);
}

static void out_of_bounds_until_passed(void) {
    calls = 0;
    long *numbers = new_numbers(), offset = bias;
    for (long i = 0; i < rounds; i++) expect_at(numbers + next_index() - offset, 100 + i);
}

// Here it is the code generator that folds the offset into the pointer.
static void biased_counter(void) {
    long *numbers = new_numbers(), offset = bias;
    for (long i = offset; i < offset + rounds; i++)
        collect_then_expect(numbers[i - offset], 100 + i - offset);
}

int main(void) {
    run_and_wipe(interior);
    run_and_wipe(past_the_end);
    run_and_wipe(out_of_bounds);
    run_and_wipe(out_of_bounds_until_passed);
    run_and_wipe(biased_counter);
    return 0;
}
