// A pointer that arrives as part of a copy.
#include "support/cases.h"

#include <strings.h>

typedef struct {
    void *words[3];
} Short;

typedef struct {
    void *words[40];
} Long;

// A local block with a fresh one in the given word.
NOINLINE static void *source_with(size_t index) {
    void **source = autumn_gc_allocate(sizeof(Long));
    source[index] = fresh();
    return source;
}

static void *in_short_structure(void **holder) {
    *(Short *)holder = *(Short *)source_with(2);
    return holder + 2;
}

static void *in_long_structure(void **holder) {
    *(Long *)holder = *(Long *)source_with(39);
    return holder + 39;
}

static void *from_private_variable(void **holder) {
    Long variable = {0};
    variable.words[unknown(7)] = fresh();
    *(Long *)holder = variable;
    return holder + 7;
}

static void *of_unknown_length(void **holder) {
    memcpy(holder, source_with(9), unknown(10) * sizeof *holder);
    return holder + 9;
}

static void *between_odd_addresses(void **holder) {
    memmove((char *)holder + 3, (char *)source_with(1) + 3, unknown(14));
    return holder + 1;
}

static void *in_two_pieces(void **holder) {
    char *source = source_with(0);
    memcpy((char *)holder + 3, source + 3, unknown(5));
    memcpy(holder, source, unknown(3));
    return holder;
}

static void *through_unaligned_buffer(void **holder) {
    char buffer[32];
    memcpy(buffer + unknown(1), source_with(1), unknown(16));
    memcpy(holder, buffer + unknown(1), unknown(16));
    return holder + 1;
}

static void *by_copying_loop(void **restrict holder) {
    void **restrict source = source_with(20);
    for (size_t i = 0, count = unknown(30); i < count; i++) holder[i] = source[i];
    return holder + 20;
}

static void *after_empty_copy(void **holder) {
    memcpy((void *)unknown(0), (void *)unknown(0), unknown(0));
    return of_unknown_length(holder);
}

static void *by_memcpy_through_pointer(void **holder) {
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    copy(holder, source_with(4), sizeof(Long));
    return holder + 4;
}

static void *by_bcopy(void **holder) {
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.bcopy): old programs use it.
    bcopy(source_with(4), holder, unknown(sizeof(Long)));
    return holder + 4;
}

static void *by_checked_memmove(void **holder) {
#ifdef __GLIBC__
    __builtin___memmove_chk(holder, source_with(4), unknown(sizeof(Long)), sizeof(Long));
#else // musl has no checked functions.
    memmove(holder, source_with(4), unknown(sizeof(Long)));
#endif
    return holder + 4;
}

RUN_CASES(CASE(in_short_structure), CASE(in_long_structure), CASE(from_private_variable),
          CASE(of_unknown_length), CASE(between_odd_addresses), CASE(in_two_pieces),
          CASE(through_unaligned_buffer), CASE(by_copying_loop), CASE(after_empty_copy),
          RUNTIME_CASE(by_memcpy_through_pointer), RUNTIME_CASE(by_bcopy),
          RUNTIME_CASE(by_checked_memmove))
