// A pointer stored by assembly, or by an instruction that only one processor has.
#include "support/cases.h"

#ifdef __x86_64__
#include <immintrin.h>
#define STORE_TO_OPERAND "movq %1, %0\n"
#define STORE_TO_ADDRESS "movq %1, (%0)\n"
#define JUMP "jmp"
#else
#define STORE_TO_OPERAND "str %1, %0\n"
#define STORE_TO_ADDRESS "str %1, [%0]\n"
#define JUMP "b"
#endif

static void *to_memory_operand(void **holder) {
    __asm__(STORE_TO_OPERAND : "=m"(holder[3]) : "r"(fresh()));
    return holder + 3;
}

static void *under_memory_clobber(void **holder) {
    __asm__ volatile(STORE_TO_ADDRESS : : "r"(holder + 3), "r"(fresh()) : "memory");
    return holder + 3;
}

static void *before_jumping(void **holder) {
    void **slot = holder + 3;
    __asm__ goto(STORE_TO_OPERAND JUMP " %l[done]" : "=m"(*slot) : "r"(fresh()) : : done);
    slot = NULL;
done:
    return slot;
}

#ifdef __x86_64__
static void *by_string_move(void **holder) {
    void **source = autumn_gc_allocate(3 * sizeof *source), **destination = holder;
    source[2] = fresh();
    size_t count = 3;
    __asm__ volatile("rep movsq" : "+D"(destination), "+S"(source), "+c"(count) : : "memory");
    return holder + 2;
}

static void *under_byte_mask(void **holder) {
    _mm_maskmoveu_si128(_mm_set_epi64x((long)fresh(), 0), _mm_set_epi64x(-1, 0), (char *)holder);
    _mm_sfence();
    return holder + 1;
}

// These need a newer processor, and fall back on the one above.
__attribute__((target("avx2"))) static void store_with_avx2(void **holder) {
    _mm256_maskstore_epi64((long long *)holder, _mm256_set_epi64x(0, 0, (long)unknown(-1), 0),
                           _mm256_set1_epi64x((long)fresh()));
}

static void *under_lane_mask(void **holder) {
    if (!__builtin_cpu_supports("avx2")) return under_byte_mask(holder);
    store_with_avx2(holder);
    return holder + 1;
}

__attribute__((target("avx512f"))) static void store_with_avx512(void **holder) {
    _mm512_mask_storeu_epi64(holder, unknown(2), _mm512_set1_epi64((long)fresh()));
}

static void *under_bit_mask(void **holder) {
    if (!__builtin_cpu_supports("avx512f")) return under_byte_mask(holder);
    store_with_avx512(holder);
    return holder + 1;
}
#define X86_CASES                                                                                  \
    CASE(by_string_move), CASE(under_byte_mask), CASE(under_lane_mask), CASE(under_bit_mask)
#else
#define X86_CASES
#endif

RUN_CASES(CASE(to_memory_operand), CASE(under_memory_clobber), CASE(before_jumping), X86_CASES)
