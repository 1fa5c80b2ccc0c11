// Arguments and results of every kind come through both thunks unchanged.
#include "collect.h"
#include "support/crossing.h"

#include <complex.h>
#include <errno.h>
#include <stdarg.h>

typedef struct {
    void *sample;
    double number;
} Mixed;

typedef struct {
    _Alignas(32) void *samples[5];
} Wide;

typedef float Floats __attribute__((vector_size(16)));

UNMARKED static short narrow(signed char negative, unsigned char large, bool flag) {
    errno = EDOM;
    return (short)(negative * large * flag);
}

UNMARKED static double many(int a, int b, int c, int d, int e, int f, int g, void *sample, float h,
                            long double i, __int128 j) {
    CHECK(!autumn_gc_is_local(sample));
    collect_and_overwrite();
    CHECK(is_intact(sample, 1));
    return a + b + c + d + e + f + g + (double)h + (double)i + (double)(j >> 64);
}

UNMARKED static Mixed mixed(Mixed given) {
    CHECK(!autumn_gc_is_local(given.sample));
    return (Mixed){new_sample(3), given.number * 2};
}

UNMARKED static Wide wide(int index, Wide given) {
    CHECK((uintptr_t)&given % _Alignof(Wide) == 0);
    CHECK(!autumn_gc_is_local(given.samples[index]));
    given.samples[0] = new_sample(5);
    return given;
}

UNMARKED static long double complex turn(long double complex number) { return number * I; }
UNMARKED static Floats twice(Floats floats) { return floats + floats; }

// The format has `d` for a double and `w` for a Wide.
UNMARKED static void *variadic(double *sum, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    for (; *format; format++) {
        if (*format == 'd')
            *sum += va_arg(rest, double);
        else
            CHECK(is_intact(va_arg(rest, Wide).samples[4], 4));
    }
    va_end(rest);
    return new_sample(6);
}

static void *marked(void *sample) { return sample; }

#ifdef __x86_64__
typedef double Doubles __attribute__((vector_size(32)));

__attribute__((target("avx"))) UNMARKED static Doubles square(Doubles doubles) {
    return doubles * doubles;
}

__attribute__((target("avx"))) static void check_wide_vectors(void) {
    CHECK(ACROSS(square)((Doubles){1, 2, 3, 4})[3] == 16);
}

__attribute__((ms_abi)) UNMARKED static double other_convention(int a, double b, int c, int d,
                                                                int e) {
    return a + b + c + d + e;
}

static void check_processor_specifics(void) {
    if (__builtin_cpu_supports("avx")) check_wide_vectors();
    CHECK(ACROSS(other_convention)(1, 0.5, 2, 3, 4) == 10.5);
}
#else
static void check_processor_specifics(void) {}
#endif

int main(void) {
    CHECK(ACROSS(narrow)(-2, 200, true) == -400 && errno == EDOM);
    CHECK(ACROSS(many)(1, 2, 3, 4, 5, 6, 7, new_sample(1), 0.5f, 0.25L, (__int128)9 << 64) ==
          37.75);
    CHECK(ACROSS(turn)(1 + 2 * I) == -2 + I);
    CHECK(ACROSS(twice)((Floats){1, 2, 3, 4})[3] == 8);
    CHECK(__builtin_call_with_static_chain(ACROSS(narrow)(3, 4, true), &errno) == 12);
    check_processor_specifics();

    Mixed pair = ACROSS(mixed)((Mixed){new_sample(2), 1.5});
    CHECK(!autumn_gc_is_local(pair.sample) && pair.number == 3);
    Wide five = ACROSS(wide)(4, (Wide){{[4] = new_sample(4)}});
    double sum = 0;
    void *last =
        ACROSS(variadic)(&sum, "ddddwdddddd", 1., 2., 3., 4., five, 5., 6., 7., 8., 9., 10.);
    CHECK(!autumn_gc_is_local(last) && sum == 55);
    collect_and_overwrite();
    CHECK(is_intact(pair.sample, 3) && is_intact(last, 6));
    CHECK(is_intact(five.samples[4], 4) && is_intact(five.samples[0], 5));

    // Neither a marked function nor one that only borrows makes its argument escape.
    char *text = ACROSS(marked)(autumn_gc_allocate(8));
    CHECK(snprintf(text, 8, "%.1f", sum) == 4 && autumn_gc_is_local(text));
    CHECK_TEXT(text, "55.0");
    return 0;
}
