// A pointer that is put together in its slot from narrower or unaligned stores.
#include "support/cases.h"

typedef char Bytes __attribute__((vector_size(16), aligned(1)));
typedef uint64_t Unaligned __attribute__((aligned(1), may_alias));

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them.
#define BY_PIECES(name, Piece, index)                                                              \
    static void *name(void **holder) {                                                             \
        enum { LAST = sizeof(void *) / sizeof(Piece) - 1 };                                        \
        union {                                                                                    \
            void *pointer;                                                                         \
            Piece pieces[LAST + 1];                                                                \
        } source = {fresh()};                                                                      \
        for (int i = 0; i <= LAST; i++) ((volatile Piece *)holder)[index] = source.pieces[index];  \
        return holder;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

BY_PIECES(by_rising_bytes, char, i)
BY_PIECES(by_falling_bytes, char, LAST - i)
BY_PIECES(by_scattered_bytes, char, i * 5 % 8)
BY_PIECES(by_shorts, short, i)
BY_PIECES(by_halves, int, LAST - i)
BY_PIECES(by_floats, float, i)

static void *by_shifting(void **holder) {
    uintptr_t word = (uintptr_t)fresh();
    for (int i = 0; i < 8; i++) ((volatile char *)holder)[i] = (char)(word >> 8 * i);
    return holder;
}

static void *by_bit_fields(void **holder) {
    volatile struct {
        unsigned low : 20, middle : 12, high : 16;
    } *fields = (void *)holder;
    uintptr_t word = (uintptr_t)fresh();
    fields->high = word >> 32;
    fields->low = word;
    fields->middle = word >> 20;
    return holder;
}

// The optimiser turns this into stores of vectors, with single bytes at the end.
NOINLINE static void swap_bytes(char *restrict first, char *restrict second, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}

static void *by_swapping(void **holder) {
    void **local = autumn_gc_allocate(20 * sizeof *local);
    local[5] = fresh();
    swap_bytes((char *)holder, (char *)local, unknown(20 * sizeof *local));
    return holder + 5;
}

// The second store supplies the last bytes of the pointer, in the first of the words it touches.
static void *ending_at_start_of_store(void **holder) {
    uintptr_t word = (uintptr_t)fresh();
    *(volatile Unaligned *)((char *)holder + 3) = word << 40;
    *(volatile Unaligned *)((char *)holder + 11) = word >> 24;
    return holder + 1;
}

// And here its first bytes, in the last word.
static void *ending_at_end_of_store(void **holder) {
    uintptr_t word = (uintptr_t)fresh();
    *(volatile Unaligned *)((char *)holder + 11) = word >> 24;
    *(volatile Unaligned *)((char *)holder + 3) = word << 40;
    return holder + 1;
}

static void *inside_unaligned_vector(void **holder) {
    void *sample = fresh();
    Bytes bytes = {0};
    memcpy((char *)&bytes + 5, &sample, sizeof sample);
    *(volatile Bytes *)((char *)holder + 3) = bytes;
    return holder + 1;
}

static void *in_packed_structure(void **holder) {
    struct __attribute__((packed)) {
        char tag;
        void *pointer;
    } *packed = (void *)((char *)holder + 7);
    packed->pointer = fresh();
    return holder + 1;
}

RUN_CASES(CASE(by_rising_bytes), CASE(by_falling_bytes), CASE(by_scattered_bytes), CASE(by_shorts),
          CASE(by_halves), CASE(by_floats), CASE(by_shifting), CASE(by_bit_fields),
          CASE(by_swapping), CASE(ending_at_start_of_store), CASE(ending_at_end_of_store),
          CASE(inside_unaligned_vector), CASE(in_packed_structure))
