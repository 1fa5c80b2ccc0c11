// A pointer stored as a whole word, under any type.
#include "support/cases.h"

typedef uintptr_t Pair __attribute__((vector_size(16)));
typedef uintptr_t Four __attribute__((vector_size(32), aligned(16)));
typedef uintptr_t Eight __attribute__((vector_size(64), aligned(16)));
typedef float Floats __attribute__((vector_size(8)));

typedef struct Node {
    long value;
    struct Node *next;
} Node;

static void *as_field(void **holder) {
    Node *node = (Node *)holder;
    node->next = fresh();
    return &node->next;
}

static void *as_integer(void **holder) {
    *(volatile long *)holder = (long)fresh();
    return holder;
}

static void *as_sum(void **holder) {
    *(volatile uintptr_t *)holder = ((uintptr_t)fresh() - unknown(24)) + unknown(24);
    return holder;
}

static void *as_offset_from_global(void **holder) {
    static char origin[1];
    *(volatile uintptr_t *)holder =
        (uintptr_t)origin + unknown((uintptr_t)fresh() - (uintptr_t)origin);
    return holder;
}

typedef union {
    void *pointer;
    double number;
    Floats floats;
} Disguise;

NOINLINE static void store_double(double *slot, double number) { *slot = number; }

static void *as_double(void **holder) {
    store_double((double *)holder, (Disguise){fresh()}.number);
    return holder;
}

static void *as_two_floats(void **holder) {
    *(volatile Floats *)holder = (Disguise){fresh()}.floats;
    return holder;
}

static void *as_high_half(void **holder) {
    *(volatile unsigned __int128 *)holder = (unsigned __int128)(uintptr_t)fresh() << 64;
    return holder + 1;
}

static void *in_two_lanes(void **holder) {
    *(volatile Pair *)holder = (Pair){1, (uintptr_t)fresh()};
    return holder + 1;
}

static void *in_four_lanes(void **holder) {
    *(volatile Four *)holder = (Four){1, 2, 3, (uintptr_t)fresh()};
    return holder + 3;
}

static void *in_eight_lanes(void **holder) {
    *(volatile Eight *)holder = (Eight){1, 2, 3, 4, 5, 6, (uintptr_t)fresh(), 8};
    return holder + 6;
}

static void *by_filling_loop(void **holder) {
    void *sample = fresh();
    for (size_t i = 0, count = unknown(32); i < count; i++) holder[i] = sample;
    return holder + 17;
}

static void *as_one_of_two(void **holder) {
    static int fallback;
    void *sample = fresh();
    *holder = unknown(1) ? sample : &fallback;
    return holder;
}

static void *past_the_cache(void **holder) {
    __builtin_nontemporal_store((long)fresh(), (long *)holder);
    return holder;
}

typedef struct {
    void *words[5];
} Wide;

NOINLINE static Wide new_wide(void) { return (Wide){{[4] = fresh()}}; }

static void *as_returned_structure(void **holder) {
    *(Wide *)holder = new_wide();
    return holder + 4;
}

static void *in_global(void **holder) {
    static void *global;
    (void)holder;
    global = fresh();
    return &global;
}

static void *in_thread_local(void **holder) {
    static _Thread_local void *own[3];
    (void)holder;
    own[2] = fresh();
    return &own[2];
}

RUN_CASES(CASE(as_field), CASE(as_integer), CASE(as_sum), CASE(as_offset_from_global),
          CASE(as_double), CASE(as_two_floats), CASE(as_high_half), CASE(in_two_lanes),
          CASE(in_four_lanes), CASE(in_eight_lanes), CASE(by_filling_loop), CASE(as_one_of_two),
          CASE(past_the_cache), CASE(as_returned_structure), CASE(in_global), CASE(in_thread_local))
